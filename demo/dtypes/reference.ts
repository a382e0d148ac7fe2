// What the library knows of a dtype, and of a pair of them.

import {
  type DType,
  dtypeName,
  finfo,
  isTrainable,
  listDialects,
  listPromotionRules,
  type PromotionRules,
  resultType,
  TensorSpecError,
} from "tensorspec";
import { type Child, h } from "../dom.js";
import { figure } from "../figures.js";
import { code, facts, table } from "../widgets.js";

const WHOSE: Record<PromotionRules, string> = {
  tensorflow: "TensorFlow as it comes, which never mixes dtypes",
  "tensorflow-all": "TensorFlow’s NumPy mode, with every conversion allowed",
  "tensorflow-safe": "The same, but only where nothing is lost",
  numpy: "NumPy 2, with ml_dtypes for the types that it lacks",
  jax: "JAX with 64-bit types turned on",
  "jax-x32": "JAX as it comes, with 32 bits at most",
  torch: "PyTorch, on a CPU",
  "array-api": "Python’s array API standard, which never mixes kinds",
};

export function limits(dtype: DType): HTMLElement {
  const float = dtype.isFloating || dtype.isComplex ? finfo(dtype) : undefined;
  const { min, max } = float ?? dtype;
  return facts([
    ...(min === null || max === null
      ? []
      : [["Range", `${figure(min, 5)} to ${figure(max, 5)}`] as const]),
    ...(float
      ? ([
          ["Smallest above 0", figure(float.smallestSubnormal, 5)],
          ["Step at 1", figure(float.eps, 5)],
        ] as const)
      : []),
    ["Trainable", isTrainable(dtype) ? "yes" : "no"],
  ]);
}

export function namesElsewhere(dtype: DType): Child {
  const names = listDialects().flatMap((dialect) => {
    const name = dtypeName(dtype, dialect);
    return name === null ? [] : [[dialect, code(name)] as const];
  });
  return [h("h2", {}, `What others call ${dtype.name}`), facts(names)];
}

function sumOf(operands: DType[], rules: PromotionRules): Child {
  try {
    return code(resultType(operands, { rules, operation: "add" }));
  } catch (error) {
    if (error instanceof TensorSpecError) return h("em", {}, "refused");
    throw error;
  }
}

export function promotions(operands: DType[]): Child {
  const rows = listPromotionRules().map((rules) => [rules, sumOf(operands, rules), WHOSE[rules]]);
  return table("Promotion", ["Rules", "Result", "Whose they are"], rows, "promotion");
}
