// The parts of an object whose class is only a name.

import { Call, entriesOf, Global } from "./values.js";

/** A value of undefined is one to pass over. */
export type Child = readonly [key: unknown, value: unknown];

const isScriptObject = (value: unknown): boolean =>
  value instanceof Call && /^torch\.(_C\.)?ScriptObject$/.test(value.name);

/** What a module's `state_dict` lists, in that order. Undefined for any other record. */
export function childrenOfModule({ name, args, state }: Call): Child[] | undefined {
  if (name === "torch._dynamo.eval_frame.OptimizedModule") return [["_orig_mod", args[0]]];
  const fields = entriesOf(name.startsWith("torch.fx.graph_module.") ? args[0] : state);
  const [parameters, buffers, modules] = ["_parameters", "_buffers", "_modules"].map((key) =>
    entriesOf(fields?.get(key)),
  );
  if (!fields || !parameters || !buffers || !modules) return undefined;
  // A quantized layer keeps its weights in such an object, and adds them to `state_dict` by hand.
  const packed = Array.from(
    fields,
    ([key, value]): Child => [key, isScriptObject(value) ? value : undefined],
  );
  const children = new Map([...parameters, ...buffers, ...modules]);
  const set = fields.get("_non_persistent_buffers_set");
  const unsaved = set instanceof Call ? set.args[0] : set;
  for (const key of Array.isArray(unsaved) ? unsaved : []) children.set(key, undefined);
  return [...Array.from(children, ([key, value]): Child => [key, value ?? undefined]), ...packed];
}

/** What it was made from and has been given, by place, and then its attributes. */
export function childrenOfRecord({ args, items = [], state }: Call): Child[] {
  // An object with slots has a second dict for those.
  const hasSlots = Array.isArray(state) && state.length === 2 && state[1] instanceof Map;
  const states: unknown[] = hasSlots ? state : [state];
  const attributes = states.flatMap((each) => [...(entriesOf(each) ?? [])]);
  const others = states.filter((each) => each !== null && each !== undefined && !entriesOf(each));
  const made = args.map((each) => (each instanceof Global ? undefined : each));
  return [...[...made, ...items, ...others.flat()].entries(), ...attributes];
}
