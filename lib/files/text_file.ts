import { fail } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { countLineEnds, type Piece } from "./parser.ts";

/** A path, a file: URL, or the contents as a Blob or File. */
export type FileSource = string | URL | Blob;

const PIECE_BYTES = 64 * 1024;

const OTHER_FORMATS: [signature: number[], problem: string][] = [
  [[0xd0, 0xcf, 0x11, 0xe0], "an old or locked Excel workbook. Save it as .xlsx, with no password"],
  [[0x1f, 0x8b], "compressed with gzip. Unpack it"],
];

export function nameOf(file: FileSource): string {
  if (file instanceof Blob) return file instanceof File ? file.name : "the file";
  return file instanceof URL ? file.pathname : file;
}

/** Some bytes, valid until the next are asked for, and how much of the file has been read. */
export type Bytes = [bytes: Uint8Array, share: number];

export async function* bytesOf(file: FileSource): AsyncGenerator<Bytes> {
  if (file instanceof Blob) {
    for (let start = 0; start < file.size; start += PIECE_BYTES) {
      const buffer = await file.slice(start, start + PIECE_BYTES).arrayBuffer();
      yield [new Uint8Array(buffer), Math.min(1, (start + PIECE_BYTES) / file.size)];
    }
    return;
  }
  if (/^https?:/.test(String(file))) fail("It is on the web. Download it, or pass it as a Blob.");
  // With a catch, a bundler for browsers lets the import pass.
  const fs = await import("node:fs").catch(() => fail("There are no paths here. Pass a Blob."));
  let handle: number;
  try {
    handle = fs.openSync(file, "r");
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    if (code !== "ENOENT") fail(message);
    fail("There is no such file. A relative path starts at the working folder, or the notebook's.");
  }
  try {
    const stats = fs.fstatSync(handle);
    if (stats.isDirectory()) fail("It is a folder. Name a file inside it.");
    const buffer = new Uint8Array(PIECE_BYTES);
    for (let done = 0, length; (length = fs.readSync(handle, buffer)) > 0; done += length) {
      yield [buffer.subarray(0, length), Math.min(1, (done + length) / stats.size)];
    }
  } finally {
    fs.closeSync(handle);
  }
}

/** A file's text in pieces that end with a line, whatever its line ends were. */
export async function* piecesOf(
  source: AsyncIterable<Bytes>,
  encoding: string = "utf-8",
): AsyncGenerator<Piece> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  let firstLine = 1;
  let unfinished = "";
  let endedWithReturn = false;
  let isFirst = true;

  function decode(bytes?: Uint8Array): string {
    try {
      const text = decoder.decode(bytes, { stream: bytes !== undefined });
      if (!text.includes("\0")) return text;
    } catch { /* reported below, with its line */ }
    const before = new TextDecoder(encoding).decode(bytes).replace(/^\ufffd{1,3}(?!\ufffd)/, "");
    const line = firstLine + countLineEnds(before.split(/[\0\ufffd]/, 1)[0]);
    fail(
      `Line ${line} has bytes that are not ${encoding.toUpperCase()} text. Save the file as ` +
        `UTF-8, or pass its encoding, such as "windows-1252", "gbk" or "utf-16".`,
    );
  }

  for await (const [bytes, share] of source) {
    for (const [signature, problem] of isFirst ? OTHER_FORMATS : []) {
      if (signature.every((byte, index) => bytes[index] === byte)) fail(`It is ${problem}.`);
    }
    isFirst = false;

    let text = decode(bytes);
    if (endedWithReturn && text.startsWith("\n")) text = text.slice(1);
    endedWithReturn = text.endsWith("\r");
    if (text.includes("\r")) text = text.replace(/\r\n?/g, "\n");

    const end = text.lastIndexOf("\n") + 1;
    if (end > 0) {
      yield { text: unfinished + text.slice(0, end), firstLine, share };
      firstLine += countLineEnds(text);
      unfinished = "";
    }
    unfinished += text.slice(end);
    const remedy = "Put each row on a line of its own.";
    checkLimit(`Line ${firstLine}`, unfinished.length, "characters", LIMITS.textLength, remedy);
  }
  unfinished += decode();
  if (unfinished !== "") yield { text: `${unfinished}\n`, firstLine, share: 1 };
}
