import * as fc from "fast-check";

const INSERTS = [
  "",
  "",
  '"',
  "'",
  "\\",
  ",",
  "{",
  "}",
  "[",
  "]",
  "\n",
  "%",
  "-",
  "0",
  "9",
  "e99",
  "null",
];

/** The text with a few stretches cut out or overwritten. */
export function mutationsOf(text: string) {
  const edit = fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(3), fc.constantFrom(...INSERTS));
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce(
      (sofar, [at, cut, insert]) => sofar.slice(0, at) + insert + sofar.slice(at + cut),
      text,
    )
  );
}

/** The JSON with one value replaced or removed, so that it still parses. */
export function valueMutationsOf(json: string) {
  let count = 0;
  JSON.parse(json, (_, value) => (count++, value));
  const values = [
    undefined,
    null,
    0,
    -1,
    0.5,
    3,
    1e-320,
    1e99,
    1e240,
    "x",
    "text",
    "kernel",
    [],
    {},
    true,
  ];
  return fc.tuple(fc.noBias(fc.nat(count - 2)), fc.constantFrom(...values)).map(
    ([place, replacement]) => {
      let seen = 0;
      return JSON.stringify(JSON.parse(json, (_, value) => seen++ === place ? replacement : value));
    },
  );
}
