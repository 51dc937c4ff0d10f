// Weka's side of the benchmark. Arguments: the part to run, and the data's folder.
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.Callable;
import weka.classifiers.Evaluation;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.meta.AdaBoostM1;
import weka.core.*;
import weka.core.converters.CSVLoader;

public class Weka {
  static Path folder;
  static int fits;

  public static class Counted extends NaiveBayes {
    public void buildClassifier(Instances data) throws Exception {
      fits++;
      super.buildClassifier(data);
    }
  }

  /** The shortest of up to `runs` runs; after ten seconds Java is warm enough. Work returns its units. */
  static double best(int runs, Callable<Integer> work) throws Exception {
    double least = Double.MAX_VALUE;
    long first = System.nanoTime();
    for (int run = 0; run < runs && System.nanoTime() - first < 10e9; run++) {
      long start = System.nanoTime();
      int units = work.call();
      least = Math.min(least, (System.nanoTime() - start) / 1e9 / units);
    }
    return least;
  }

  static void report(String job, double seconds, String more) {
    System.out.println("{\"job\": \"" + job + "\", \"seconds\": " + seconds + more + "}");
  }

  static ByteBuffer read(String name) throws Exception {
    return ByteBuffer.wrap(Files.readAllBytes(folder.resolve(name))).order(ByteOrder.LITTLE_ENDIAN);
  }

  static Attribute nominal(String name, int count) {
    FastVector values = new FastVector();
    for (int value = 0; value < count; value++) values.addElement("c" + value);
    return new Attribute(name, values);
  }

  static Instances load(boolean isNumeric) throws Exception {
    IntBuffer labels = read("labels.bin").asIntBuffer();
    ByteBuffer cells = read(isNumeric ? "numbers.bin" : "codes.bin");
    int rows = labels.limit(), columns = cells.limit() / rows / (isNumeric ? 8 : 4), classes = 0;
    for (int row = 0; row < rows; row++) classes = Math.max(classes, labels.get(row) + 1);
    FastVector attributes = new FastVector();
    for (int at = 0; at < columns; at++) {
      attributes.addElement(isNumeric ? new Attribute("x" + at) : nominal("x" + at, 6));
    }
    attributes.addElement(nominal("class", classes));
    Instances data = new Instances("data", attributes, rows);
    data.setClassIndex(columns);
    for (int row = 0; row < rows; row++) {
      double[] values = new double[columns + 1];
      for (int at = 0; at < columns; at++) {
        values[at] = isNumeric ? cells.getDouble(8 * (at * rows + row)) : cells.getInt(4 * (at * rows + row));
      }
      values[columns] = labels.get(row);
      data.add(new Instance(1, values));
    }
    return data;
  }

  static int score(NaiveBayes model, Instances data, int rows) throws Exception {
    double[][] probabilities = new double[rows][];
    for (int row = 0; row < rows; row++) probabilities[row] = model.distributionForInstance(data.instance(row));
    return probabilities.length;
  }

  /** The first rows as a program would hold them: values by column name. */
  static List<Map<String, Object>> named(Instances data, int count) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      Map<String, Object> values = new HashMap<>();
      for (int at = 0; at < data.classIndex(); at++) {
        Instance instance = data.instance(row);
        values.put(data.attribute(at).name(), data.attribute(at).isNumeric() ? instance.value(at) : instance.stringValue(at));
      }
      rows.add(values);
    }
    return rows;
  }

  static int classify(NaiveBayes model, Instances data, List<Map<String, Object>> rows) throws Exception {
    List<double[]> answers = new ArrayList<>();
    for (Map<String, Object> row : rows) {
      double[] values = new double[data.numAttributes()];
      for (int at = 0; at < data.classIndex(); at++) {
        Attribute attribute = data.attribute(at);
        Object value = row.get(attribute.name());
        values[at] = attribute.isNumeric() ? (Double) value : attribute.indexOfValue((String) value);
      }
      Instance instance = new Instance(1, values);
      instance.setDataset(data);
      answers.add(model.distributionForInstance(instance));
    }
    return answers.size();
  }

  static double[] fitAndScore(NaiveBayes model, Instances data) throws Exception {
    double fit = best(3, () -> { model.buildClassifier(data); return 1; });
    return new double[] {fit, best(3, () -> score(model, data, data.numInstances())) * data.numInstances()};
  }

  static void large() throws Exception {
    for (String kind : List.of("numeric", "categorical")) {
      Instances data = load(kind.equals("numeric"));
      NaiveBayes model = new NaiveBayes();
      double[] seconds = fitAndScore(model, data), answer = new double[5];
      for (int row = 0; row < 5; row++) answer[row] = model.distributionForInstance(data.instance(row))[0];
      report("fit, " + kind, seconds[0], "");
      report("probabilities, " + kind, seconds[1], ", \"answer\": " + Arrays.toString(answer));
      List<Map<String, Object>> rows = named(data, 10_000);
      report("classify, " + kind, best(20, () -> classify(model, data, rows)), "");
      if (!kind.equals("numeric")) continue;
      model.setUseSupervisedDiscretization(true);
      seconds = fitAndScore(model, new Instances(data, 0, 100_000));
      report("binned, fit", seconds[0], "");
      report("binned, probabilities", seconds[1], "");
    }
  }

  static void small() throws Exception {
    for (String name : List.of("german", "breast")) {
      CSVLoader loader = new CSVLoader();
      loader.setSource(folder.resolve(name + ".csv").toFile());
      Instances data = loader.getDataSet();
      data.setClassIndex(data.numAttributes() - 1);
      for (String mode : List.of("re-weighting", "re-sampling")) {
        AdaBoostM1 boosting = new AdaBoostM1();
        boosting.setClassifier(new Counted());
        boosting.setNumIterations(100);
        boosting.setUseResampling(mode.equals("re-sampling"));
        report("AdaBoost round, " + name + ", " + mode, best(10, () -> {
          fits = 0;
          new Evaluation(data).crossValidateModel(boosting, data, 10, new Random(1));
          return fits;
        }), "");
      }
    }
  }

  public static void main(String[] arguments) throws Exception {
    folder = Path.of(arguments[1]);
    if (arguments[0].equals("large")) large();
    else if (arguments[0].equals("small")) small();
  }
}
