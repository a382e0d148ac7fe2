import fc from "fast-check";
import { reference } from "./reference";

const id = fc.constantFrom(
  "TFT_ENCODED",
  ...Object.keys(reference("tensorflow/fulltypes").type_ids),
);
const attribute = fc.oneof(
  fc.constant({}),
  fc.record({
    s: fc.oneof(
      fc.string({ unit: "binary" }),
      fc.string({ unit: fc.constantFrom(..."\"'\\“，\n\uFEFF") }),
    ),
  }),
  fc.record({ i: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(String) }),
);

const node = (args) =>
  fc.tuple(id, args, attribute).map(([typeId, args, rest]) => ({
    ...(typeId !== "TFT_UNSET" && { typeId }),
    ...(args.length > 0 && { args }),
    ...rest,
  }));

/** Types up to four levels deep, as proto3 JSON. */
export const fullType = [1, 2, 3].reduce(
  (inner) => node(fc.array(inner, { maxLength: 3 })),
  node(fc.constant([])),
);
