import weka.core.*;
import weka.core.converters.ConverterUtils.DataSource;

/** Prints a line of JSON for each ARFF file: its names and then its rows, as Weka reads them. */
public class DumpArff {
  static String json(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      boolean isPlain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
      out.append(isPlain ? String.valueOf(c) : String.format("\\u%04x", (int) c));
    }
    return out.append('"').toString();
  }

  public static void main(String[] paths) throws Exception {
    for (String path : paths) {
      Instances data = DataSource.read(path);
      StringBuilder out = new StringBuilder("[");
      for (int row = -1; row < data.numInstances(); row++) {
        out.append(row < 0 ? "[" : ",[");
        for (int at = 0; at < data.numAttributes(); at++) {
          if (at > 0) out.append(',');
          if (row < 0) out.append(json(data.attribute(at).name()));
          else if (data.instance(row).isMissing(at)) out.append("null");
          else if (data.attribute(at).isNumeric()) out.append(data.instance(row).value(at));
          else out.append(json(data.instance(row).stringValue(at)));
        }
        out.append(']');
      }
      System.out.println(out.append(']'));
    }
  }
}
