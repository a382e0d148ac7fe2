// A pickle is a program for a stack machine. This one follows it, and builds only inert records.

import type { Cursor } from "../cursor.js";
import { overLimit } from "../invalid.js";
import { latin1 } from "../latin1.js";
import {
  damaged,
  floatOfText,
  integerOfBytes,
  integerOfText,
  stringOfRepr,
  textOrBytes,
  unescaped,
} from "./literals.js";
import { asFloat, Call, Global, Reference, sequenceOf } from "./values.js";

const MOST_OPCODES = 10_000_000;
const MOST_OBJECTS = 2_000_000;
const HIGHEST_PROTOCOL = 5;
const [NEWLINE, STOP] = [0x0a, 0x2e];

/** An opcode reads all of its argument before it changes anything, since the cursor may repeat it. */
class Machine {
  readonly memo = new Map<number, unknown>();
  readonly references: Reference[] = [];
  private readonly stack: unknown[] = [];
  private readonly marks: number[] = [];
  private objects = 0;

  constructor(readonly cursor: Cursor) {}

  /** A little-endian count. */
  count(width: 1 | 2 | 4 | 8): number {
    const { cursor } = this;
    if (width > 2) return width === 4 ? cursor.uint32() : cursor.count();
    const at = cursor.take(width);
    return width === 1 ? cursor.view.getUint8(at) : cursor.view.getUint16(at, true);
  }

  bytes(width: 1 | 4 | 8): Uint8Array {
    return this.cursor.slice(this.count(width));
  }

  text(width: 1 | 4 | 8): string {
    return this.cursor.text(this.count(width));
  }

  line(): string {
    return latin1(this.cursor.sliceTo(NEWLINE));
  }

  global(): Global {
    return new Global(this.line(), this.line());
  }

  push(value: unknown): void {
    this.stack.push(value);
  }

  /** Pushes a new collection or record. */
  make(value: object): void {
    if (++this.objects > MOST_OBJECTS) throw overLimit("The pickle", `${MOST_OBJECTS} objects`);
    this.push(value);
  }

  take(count: number): unknown[] {
    const start = this.stack.length - count;
    if (start < (this.marks.at(-1) ?? 0)) throw damaged("an opcode lacks its values");
    return this.stack.splice(start);
  }

  top(): unknown {
    if (this.stack.length > (this.marks.at(-1) ?? 0)) return this.stack.at(-1);
    throw damaged("an opcode lacks its value");
  }

  mark(): void {
    this.marks.push(this.stack.length);
  }

  takeMarked(): unknown[] {
    const start = this.marks.pop();
    if (start === undefined) throw damaged("an opcode lacks its mark");
    return this.stack.splice(start);
  }

  /** The latest value or mark. */
  discard(): void {
    if (this.marks.at(-1) === this.stack.length) this.marks.pop();
    else this.take(1);
  }

  recall(key: number): void {
    if (!this.memo.has(key)) throw damaged("it refers to a value that it has not stored");
    this.push(this.memo.get(key));
  }

  refer(id: unknown): void {
    const reference = new Reference(id);
    this.make(reference);
    this.references.push(reference);
  }

  call([callee, args, keywords]: unknown[]): void {
    if (!Array.isArray(args)) throw damaged("a call's arguments are no tuple");
    // Protocols 0 and 1 make every object through this function, from its class and a plain value.
    const isWrapped = callee instanceof Global && /^copy_?reg\._reconstructor$/.test(callee.name);
    const call = isWrapped
      ? new Call(
          args[0],
          args.slice(2, 3).filter((each) => each !== null),
        )
      : new Call(callee, args);
    if (keywords instanceof Map && keywords.size > 0) call.entries = keywords;
    this.make(call);
  }

  append(values: readonly unknown[]): void {
    const owner = this.top();
    if (owner instanceof Call) owner.items ??= [];
    const list = owner instanceof Call ? owner.items : owner;
    if (!Array.isArray(list)) throw damaged("it appends to what is no list");
    for (const value of values) list.push(value);
  }

  setItems(pairs: readonly unknown[]): void {
    const owner = this.top();
    if (owner instanceof Call) owner.entries ??= new Map();
    const dict = owner instanceof Call ? owner.entries : owner;
    if (!(dict instanceof Map) || pairs.length % 2 !== 0)
      throw damaged("a dict's entries are wrong");
    for (let i = 0; i < pairs.length; i += 2) dict.set(pairs[i], pairs[i + 1]);
  }

  build([state]: unknown[]): void {
    const owner = this.top();
    if (!(owner instanceof Call)) throw damaged("it gives a state to what is no object");
    owner.state = state;
  }
}

function requireKnownProtocol(number: number): void {
  if (number > HIGHEST_PROTOCOL) throw damaged(`its protocol is ${number}, and we read 0 to 5`);
}

function makeDict(m: Machine, pairs: readonly unknown[]): void {
  m.make(new Map());
  m.setItems(pairs);
}

function makeGlobal(m: Machine, [module, name]: unknown[]): void {
  if (typeof module !== "string" || typeof name !== "string") throw damaged("a name is no text");
  m.make(new Global(module, name));
}

function callMarked(m: Machine, [callee, ...args]: unknown[]): void {
  m.call([callee, args]);
}

/** Each has the name that Python's pickletools gives it. */
// biome-ignore format: it reads best as a table.
const OPCODES: [code: string, name: string, run: (m: Machine) => void][] = [
  ["\x80", "PROTO",            (m) => requireKnownProtocol(m.count(1))],
  ["\x95", "FRAME",            (m) => m.count(8)],
  ["(",    "MARK",             (m) => m.mark()],
  ["0",    "POP",              (m) => m.discard()],
  ["1",    "POP_MARK",         (m) => m.takeMarked()],
  ["2",    "DUP",              (m) => m.push(m.top())],

  ["N",    "NONE",             (m) => m.push(null)],
  ["\x88", "NEWTRUE",          (m) => m.push(true)],
  ["\x89", "NEWFALSE",         (m) => m.push(false)],
  ["I",    "INT",              (m) => m.push(integerOfText(m.line()))],
  ["L",    "LONG",             (m) => m.push(integerOfText(m.line()))],
  ["K",    "BININT1",          (m) => m.push(m.count(1))],
  ["M",    "BININT2",          (m) => m.push(m.count(2))],
  ["J",    "BININT",           (m) => m.push(m.count(4) | 0)],
  ["\x8a", "LONG1",            (m) => m.push(integerOfBytes(m.bytes(1)))],
  ["\x8b", "LONG4",            (m) => m.push(integerOfBytes(m.bytes(4)))],
  ["F",    "FLOAT",            (m) => m.push(asFloat(floatOfText(m.line())))],
  ["G",    "BINFLOAT",         (m) => m.push(asFloat(m.cursor.view.getFloat64(m.cursor.take(8))))],

  ["S",    "STRING",           (m) => m.push(stringOfRepr(m.line()))],
  ["U",    "SHORT_BINSTRING",  (m) => m.push(textOrBytes(m.bytes(1)))],
  ["T",    "BINSTRING",        (m) => m.push(textOrBytes(m.bytes(4)))],
  ["V",    "UNICODE",          (m) => m.push(unescaped(m.line()))],
  ["\x8c", "SHORT_BINUNICODE", (m) => m.push(m.text(1))],
  ["X",    "BINUNICODE",       (m) => m.push(m.text(4))],
  ["\x8d", "BINUNICODE8",      (m) => m.push(m.text(8))],
  ["C",    "SHORT_BINBYTES",   (m) => m.make(m.bytes(1))],
  ["B",    "BINBYTES",         (m) => m.make(m.bytes(4))],
  ["\x8e", "BINBYTES8",        (m) => m.make(m.bytes(8))],
  ["\x96", "BYTEARRAY8",       (m) => m.make(m.bytes(8))],

  [")",    "EMPTY_TUPLE",      (m) => m.make([])],
  ["]",    "EMPTY_LIST",       (m) => m.make(sequenceOf("list", []))],
  ["\x8f", "EMPTY_SET",        (m) => m.make(sequenceOf("set", []))],
  ["\x85", "TUPLE1",           (m) => m.make(m.take(1))],
  ["\x86", "TUPLE2",           (m) => m.make(m.take(2))],
  ["\x87", "TUPLE3",           (m) => m.make(m.take(3))],
  ["t",    "TUPLE",            (m) => m.make(m.takeMarked())],
  ["l",    "LIST",             (m) => m.make(sequenceOf("list", m.takeMarked()))],
  ["\x91", "FROZENSET",        (m) => m.make(sequenceOf("set", m.takeMarked()))],
  ["a",    "APPEND",           (m) => m.append(m.take(1))],
  ["e",    "APPENDS",          (m) => m.append(m.takeMarked())],
  ["\x90", "ADDITEMS",         (m) => m.append(m.takeMarked())],
  ["}",    "EMPTY_DICT",       (m) => makeDict(m, [])],
  ["d",    "DICT",             (m) => makeDict(m, m.takeMarked())],
  ["s",    "SETITEM",          (m) => m.setItems(m.take(2))],
  ["u",    "SETITEMS",         (m) => m.setItems(m.takeMarked())],

  ["p",    "PUT",              (m) => m.memo.set(Number(m.line()), m.top())],
  ["q",    "BINPUT",           (m) => m.memo.set(m.count(1), m.top())],
  ["r",    "LONG_BINPUT",      (m) => m.memo.set(m.count(4), m.top())],
  ["\x94", "MEMOIZE",          (m) => m.memo.set(m.memo.size, m.top())],
  ["g",    "GET",              (m) => m.recall(Number(m.line()))],
  ["h",    "BINGET",           (m) => m.recall(m.count(1))],
  ["j",    "LONG_BINGET",      (m) => m.recall(m.count(4))],

  ["c",    "GLOBAL",           (m) => m.make(m.global())],
  ["\x93", "STACK_GLOBAL",     (m) => makeGlobal(m, m.take(2))],
  ["\x82", "EXT1",             (m) => makeGlobal(m, ["extension", `${m.count(1)}`])],
  ["\x83", "EXT2",             (m) => makeGlobal(m, ["extension", `${m.count(2)}`])],
  ["\x84", "EXT4",             (m) => makeGlobal(m, ["extension", `${m.count(4)}`])],
  ["R",    "REDUCE",           (m) => m.call(m.take(2))],
  ["\x81", "NEWOBJ",           (m) => m.call(m.take(2))],
  ["\x92", "NEWOBJ_EX",        (m) => m.call(m.take(3))],
  ["i",    "INST",             (m) => m.call([m.global(), m.takeMarked()])],
  ["o",    "OBJ",              (m) => callMarked(m, m.takeMarked())],
  ["b",    "BUILD",            (m) => m.build(m.take(1))],
  ["P",    "PERSID",           (m) => m.refer(m.line())],
  ["Q",    "BINPERSID",        (m) => m.refer(m.take(1)[0])],
];
const BY_CODE = new Map(OPCODES.map(([code, , run]) => [code.charCodeAt(0), run]));

/** Reads the pickle that starts at the cursor. */
export async function readPickle(
  cursor: Cursor,
): Promise<{ value: unknown; references: Reference[] }> {
  const machine = new Machine(cursor);
  let opcodes = 0;
  await cursor.until("PyTorch's pickle", () => {
    if (++opcodes > MOST_OPCODES) throw overLimit("The pickle", `${MOST_OPCODES} opcodes`);
    const code = machine.count(1);
    if (code === STOP) return true;
    const run = BY_CODE.get(code);
    if (!run) throw damaged(`it has the unknown opcode 0x${code.toString(16)}`);
    run(machine);
    return false;
  });
  return { value: machine.top(), references: machine.references };
}
