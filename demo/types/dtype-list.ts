// A list of dtypes, as TensorFlow, Python or a proto prints it.

/** As in an element_spec, whose other parts are no dtypes. */
const SPEC_DTYPE = /(?<=\bdtype=)(?:<[^<>]*>|[^\s,()]+)/g;
const PARTS = new RegExp(
  [
    // As in <dtype: 'int32'>.
    /<(?:dtype|class)\b[^<>]*>/,
    // What a proto or an assignment puts before the dtypes.
    /(?<label>\bkey: *"\w*"|["']?\w+["']?(?:\s*[:=]|(?= \{)))/,
    // A name keeps its brackets, as in dtype('int32').
    /[^\s,;()[\]{}"']+(?:\([^()]*\)|\[[^[\]]*\])?/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

export function namesIn(text: string): string[] {
  return (
    text.match(SPEC_DTYPE) ??
    Array.from(text.matchAll(PARTS)).flatMap((part) => (part.groups?.label ? [] : part[0]))
  );
}
