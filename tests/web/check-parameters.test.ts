import { check, listFunctions } from "tensorspec/check";
import { reference } from "../support/reference";

const recorded = { ...reference("parameters/torch"), ...reference("parameters/tensorflow") };

// The differences that stand, each with its reason.
const EXCUSED = {
  "nn.RNNBase": "only its subclasses are called, which settle its `mode`",
  "nn.RNNCellBase": "only its subclasses are called, which settle its `num_chunks`",
  "np.arange": "it does take its dtype by position",
  "torch.tensor_split": "each overload has its own name for the second parameter",
};

/** The parameters that are taken by position, up to any that takes the rest. */
function positional(parameters) {
  const end = parameters.findIndex((each) => each.includes("*"));
  return parameters.slice(0, end < 0 ? undefined : end).map((each) => each.replace("?", ""));
}

/** Whether an argument at each of our positions means what it does in this overload. */
function agrees(ours, overload) {
  const all = overload.split(", ");
  const real = all.filter((each) => each !== "/");
  const names = positional(real);
  const takesRest = /^\*\w/.test(real[names.length] ?? "");
  return ours.every((name, index) => {
    // Functions that share a model may have one parameter too many, but none out of place.
    if (index >= names.length) return takesRest || !real.includes(name);
    // The name of the main operand matters little, and that of a positional-only one not at all.
    const isNameless = index === 0 || index < all.indexOf("/");
    return name === names[index] || (isNameless && !real.includes(name));
  });
}

const listed = listFunctions().flatMap(({ names, parameters }) =>
  names.filter((name) => name.includes(".")).map((name) => ({ name, parameters })),
);

test("every listed function of a library is recorded", () => {
  expect(listed.map(({ name }) => name).filter((name) => !(name in recorded))).toEqual([]);
});

test("our positional parameters are the real ones, in the real order", () => {
  const differing = listed.filter(({ name, parameters }) => {
    const overloads = recorded[name] ?? [];
    // A parameter that only another overload has is a keyword there.
    const keywords = overloads.flatMap((each) => each.split("*, ").slice(1));
    const fits = (each) => agrees(positional(parameters), [each, "*", ...keywords].join(", "));
    return overloads.length > 0 && !overloads.some(fits);
  });
  const described = differing.map(({ name, parameters }) =>
    name in EXCUSED ? name : `${name}(${parameters.join(", ")}) is (${recorded[name][0]})`,
  );
  expect(described.sort()).toEqual(Object.keys(EXCUSED));
});

test("no function refuses as many arguments by position as the real one takes", () => {
  // Its schema has these by position, but Python's binding does not.
  const calls = listed
    .filter(({ name }) => name !== "torch.as_tensor")
    .flatMap(({ name }) =>
      (recorded[name] ?? []).map((overload) => {
        const names = positional(overload.split(", ")).filter((each) => each && each !== "/");
        return `${name}(${names.map(() => "elsewhere.value").join(", ")})`;
      }),
    );
  const { diagnostics } = check(["import elsewhere", ...calls].join("\n"));
  const messages = diagnostics.map(({ message }) => message);
  expect(messages.filter((message) => message.includes("by position"))).toEqual([]);
});
