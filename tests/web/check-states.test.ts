import { formatSpec } from "tensorspec";
import { check } from "tensorspec/check";
import { reference } from "../support/reference";

const cases = reference("weights/states");
const LISTS = ["state_dict().items()", "named_parameters()", "named_buffers()"];

/** A variable gets a type only if the name at its place is surely the recorded one. */
function listedBy(source, call, names) {
  const lines = [
    `pairs = list(model.${call})`,
    "count = torch.ones(len(pairs))",
    ...names.map((name, i) => `at${i} = pairs[${i}][1] if pairs[${i}][0] == "${name}" else None`),
  ];
  const { values } = check(source + lines.join("\n"));
  const named = (wanted) => values.find(({ name }) => name === wanted);
  return Array.from(
    { length: named("count").shape[0] ?? 1 },
    (_, i) => named(`at${i}`) && `${names[i]} ${formatSpec(named(`at${i}`))}`,
  );
}

describe.each(cases.filter((each) => each[LISTS[0]]))("$title", (recorded) => {
  test.each(LISTS)("%s is PyTorch's", (call) => {
    const names = recorded[call].map((each) => each.split(" ")[0]);
    expect(listedBy(recorded.source, call, names)).toEqual(recorded[call]);
  });
});

test.each(cases.filter((each) => !each[LISTS[0]]))("$title: the dict is open", ({ source }) => {
  const { values, ok } = check(`${source}count = torch.ones(len(model.state_dict()))`);
  expect([ok, values.at(-1).shape]).toEqual([true, [null]]);
});

test("a loop goes through each of a thousand tensors", () => {
  const { values, complete } = check(`import torch
from torch import nn
model = nn.Sequential(*[nn.Linear(3, 3) for _ in range(500)])
model(torch.ones(2, 3))
other = nn.DataParallel(model)
state = {name.removeprefix("module."): each for name, each in other.state_dict().items()}
model.load_state_dict(state)
total = 0
for name, each in state.items():
    total += each.numel()
x = torch.ones(total)`);
  expect([complete, values.at(-1).shape]).toEqual([true, [6000]]);
});

test.each([
  {
    why: "a norm has its buffers too",
    source: "nn.BatchNorm1d(3)(torch.ones(2, 3))",
    want: [
      "weight float32[3], bias float32[3], running_mean float32[3], running_var float32[3], num_batches_tracked int64[]",
    ],
  },
  {
    why: "a container has none of its parts'",
    source: "nn.Sequential(nn.Linear(3, 4, bias=False))(torch.ones(2, 3))",
    want: ["", "weight float32[4, 3]"],
  },
  {
    why: "they are not known under weight_norm",
    source: "nn.utils.weight_norm(nn.Linear(3, 4))(torch.ones(2, 3))",
    want: [undefined],
  },
  {
    why: "Keras has its own names",
    source:
      "import keras\nkeras.Sequential([keras.Input((3,)), keras.layers.Dense(4), keras.layers.BatchNormalization()])",
    want: [
      "",
      "kernel float32[3, 4], bias float32[4]",
      "gamma float32[4], beta float32[4], moving_mean float32[4], moving_variance float32[4]",
    ],
  },
])("a layer's weights: $why", ({ source, want }) => {
  const shown = check(source).layers.map(({ weights }) =>
    weights?.map((each) => `${each.name} ${formatSpec(each)}`).join(", "),
  );
  expect(shown).toEqual(want);
});
