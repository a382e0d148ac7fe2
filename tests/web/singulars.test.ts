import { check, explainError } from "tensorspec/check";

test.each([
  ["nn.Conv2d(1, 8, 3)(torch.ones(2, 3, 9, 9))", "takes 1 channel, but"],
  ["nn.Linear(1, 8)(torch.ones(2, 3))", "takes 1 feature, but"],
  ["torch.ones(2, 3).permute(0)", "is given 1 axis, but"],
  ["torch.ones(1).reshape(2, 3)", "with 1 element, which does not"],
  ["nn.Linear(21, 8)(torch.ones(2, 3))", "takes 21 features, but"],
])("the checker counts in plain English: %s", (source, words) => {
  expect(check(source).diagnostics[0].message).toContain(words);
});

test.each([
  ["cannot reshape array of size 1 into shape (2,3)", "1 element would"],
  ["running_mean should contain 1 elements not 16", "gets 1 channel on"],
])("the explainer counts in plain English: %s", (message, words) => {
  const { explanation, fixes } = explainError(message);
  expect([explanation, ...fixes.map(({ description }) => description)].join()).toContain(words);
});
