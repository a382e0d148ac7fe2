import { parseDType } from "tensorspec";
import { formatFullType, listOps, specializeType } from "tensorspec/graph";
import type { Child } from "../dom.js";
import { wordsFor } from "../faults.js";
import { callout, code, hint } from "../widgets.js";
import { namesIn } from "./dtype-list.js";

interface Attribute {
  name: string;
  type: "type" | "list(type)";
  defaultValue?: object;
}

/** Each op that declares a full type, with the attribute that decides it, if there is one. */
export const OPS = new Map(
  listOps().map(({ name = "", attr }) => [name, attr?.[0] as Attribute | undefined]),
);

/** What the field should hold once the op is picked. */
export function fitted(op: string, text: string): string {
  return OPS.get(op)?.type === "type" ? (namesIn(text)[0] ?? "") : text;
}

export function specialized(op: string, text: string): Child {
  const attribute = OPS.get(op);
  const names = attribute ? namesIn(text) : [];
  if (attribute && !attribute.defaultValue && names.length === 0)
    return hint(
      attribute.type === "type"
        ? "Type a dtype, such as int32."
        : "Type one or more dtypes, such as int32, string.",
    );
  if (attribute?.type === "type" && names.length > 1)
    return callout(
      "error",
      code(attribute.name),
      ` takes one dtype, but there are ${names.length}.`,
    );
  try {
    const dtypes = names.map((name) => parseDType(name));
    const attributes = attribute && dtypes.length > 0 ? { [attribute.name]: dtypes } : {};
    return (specializeType(op, attributes).args ?? []).map((type) => {
      const written = formatFullType(type);
      return /\bUNSET\b/.test(written)
        ? callout(
            "warning",
            "Its output holds ",
            code(written),
            ". UNSET means that there is no full type for that dtype.",
          )
        : callout("ok", "Its output holds ", code(written));
    });
  } catch (error) {
    return callout("error", wordsFor(error));
  }
}
