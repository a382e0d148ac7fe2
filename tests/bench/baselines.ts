// What a careful author would write in plain JavaScript: lookup tables and bit tricks, unrolled
// eight times. Each is compiled from text, so that it is monomorphic, as it would be in their code.
// They round correctly, and the benchmark checks that before it times them.

function unrolled(setup, step, tables = {}) {
  const body = Array.from({ length: 8 }, (_, k) => `{ const j = i + ${k}; ${step} }`).join("\n");
  const source = `return (input, out) => { ${setup}; for (let i = 0; i < n; i += 8) { ${body} } return out; }`;
  return new Function(...Object.keys(tables), source)(...Object.values(tables));
}

const viewOf = (Type, array) =>
  `new ${Type}(${array}.buffer, ${array}.byteOffset, ${array}.byteLength / ${Type}.BYTES_PER_ELEMENT)`;
const WORDS = `const words = ${viewOf("Int32Array", "input")}, n = out.length`;

/** For each sign and exponent, the code at which it starts and how far its significand moves. */
function exponentTables(exponentBits, wordMantissa, { bias, mantissaBits, bits }, limit) {
  const size = 2 ** exponentBits;
  const [base, shift] = [new Int32Array(2 * size), new Uint8Array(2 * size)];
  for (let field = 0; field < 2 * size; field++) {
    const exponent = (field % size) - (size / 2 - 1) + bias;
    const start = Math.min(Math.max(exponent - 1, 0) << mantissaBits, limit);
    base[field] = start | (field < size ? 0 : 1 << (bits - 1));
    shift[field] =
      start === limit ? 30 : Math.min(wordMantissa - mantissaBits + Math.max(1 - exponent, 0), 30);
  }
  return { base, shift };
}

/** float32 or float64 to a narrower float, by tables indexed by the exponent. */
export function narrowByTable(fromBits, format, limit, nan) {
  // Of a double, the high word is kept, with one more bit for whether the low word is zero.
  const [load, exponentBits, mantissa] =
    fromBits === 32
      ? ["const x = words[j], m = x & 0x7fffff", 8, 23]
      : ["const x = words[2 * j + 1], m = (x & 0xfffff) | (words[2 * j] !== 0)", 11, 20];
  const magnitude = 2 ** (format.bits - 1) - 1;
  const step = `${load}, e = x >>> ${mantissa}, s = shift[e], v = m | ${1 << mantissa};
    const code = base[e] + ((v + (1 << (s - 1)) - 1 + ((v >> s) & 1)) >> s);
    out[j] = (code & ${magnitude}) < ${limit} ? code
      : (base[e] & ${magnitude + 1}) | (m !== 0 && (~e & ${2 ** exponentBits - 1}) === 0 ? ${nan} : ${limit});`;
  return unrolled(WORDS, step, exponentTables(exponentBits, mantissa, format, limit));
}

export const float32ToBfloat16 = unrolled(
  WORDS,
  "const x = words[j]; out[j] = (x & 0x7fffffff) > 0x7f800000 ? (x >>> 16) | 0x40 : (x + 0x7fff + ((x >>> 16) & 1)) >>> 16;",
);

export const bfloat16ToFloat32 = unrolled(
  `const words = ${viewOf("Int32Array", "out")}, n = out.length`,
  "words[j] = input[j] << 16;",
);

/** `values` holds the float32 of every code. */
export const widenByTable = (values) =>
  unrolled(
    `const words = ${viewOf("Int32Array", "out")}, n = out.length`,
    "words[j] = table[input[j]];",
    { table: new Int32Array(values.buffer) },
  );

/** `pairs` holds the two float32s of every byte, which move as one double. */
export const unpackByTable = (pairs) =>
  unrolled(
    `const both = ${viewOf("Float64Array", "out")}, n = input.length`,
    "both[j] = table[input[j]];",
    { table: new Float64Array(pairs.buffer) },
  );

export const copyLoop = () => unrolled("const n = out.length", "out[j] = input[j];");
export const int64ToInt32 = unrolled(WORDS, "out[j] = words[2 * j];");
export const int32ToInt64 = unrolled(
  `const words = ${viewOf("Int32Array", "out")}, n = input.length`,
  "const x = input[j]; words[2 * j] = x; words[2 * j + 1] = x >> 31;",
);

/** Broadcasting, written for the one case: fill each element's run, then double the block. */
export function repeatByHand(input, run, out) {
  if (run === 1) out.set(input);
  else for (let i = 0; i < input.length; i++) out.fill(input[i], i * run, (i + 1) * run);
  for (let done = input.length * run; done < out.length; done *= 2) out.copyWithin(done, 0, done);
  return out;
}
