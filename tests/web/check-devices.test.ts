// Devices and gradients, one operation at a time. Whole programs are in projects/devices.txt.

import { check } from "tensorspec/check";
import { expectAllAgree, reference, referenceBytes } from "../support/reference";

const prelude = referenceBytes("devices/prelude.txt").toString();
const rows = reference("devices/answers");

const errorsIn = (code) =>
  check(prelude + code).diagnostics.filter(({ severity }) => severity === "error");

test("an operation fails where PyTorch's does", () => {
  expectAllAgree(rows, ({ code, fails }) => [errorsIn(code).length, fails ? 1 : 0]);
});

const results = rows.filter((row) => "onGpu" in row);

test("a result is on the device that PyTorch's is on", () => {
  // Reshaped, since a scalar on the CPU may meet any tensor.
  const clashesWith = (code, device) =>
    errorsIn(`${code}\ny.reshape(-1) * torch.ones(1, device="${device}")`).length > 0;
  expectAllAgree(results, ({ code, onGpu }) => [
    { clashesWithCpu: clashesWith(code, "cpu"), clashesWithGpu: clashesWith(code, "cuda") },
    { clashesWithCpu: onGpu, clashesWithGpu: !onGpu },
  ]);
});

test("a result needs a gradient where PyTorch's does", () => {
  expectAllAgree(results, ({ code, needsGradient }) => [
    errorsIn(`${code}\ny.cpu().numpy()`).length > 0,
    needsGradient,
  ]);
});

const MODEL = `
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc, self.shift = nn.Linear(3, 3), torch.ones(3)
    def forward(self, x):
        return self.fc(x)
    def shifted(self, x):
        return x + self.shift
device = "cuda" if torch.cuda.is_available() else "cpu"
net = Net().to(device)
`;

test.each([
  { why: "an operand follows the other", code: "gpu + cpu", fix: "cpu.to(gpu.device)" },
  { why: "an input is moved where it enters", code: "net(cpu)", fix: "cpu.to(device)" },
  { why: "a plain attribute", code: "net.shifted(gpu)", fix: "self.shift.to(x.device)" },
  { why: "NumPy reads the CPU", code: "np.asarray(gpu)", fix: "gpu.cpu()" },
  { why: "NumPy takes no gradient", code: "(leaf * 2).numpy()", fix: "(leaf * 2).detach()" },
  { why: "both at once", code: "net(gpu).numpy()", fix: "net(gpu).detach().cpu()" },
])("a fix: $why", ({ code, fix }) => {
  expect(check(prelude + MODEL + code).diagnostics.map((each) => each.fix?.text)).toEqual([fix]);
});

test("both tensors are labelled, and so is where each got its device", () => {
  const [{ labels }] = check("a = torch.ones(2)\nb = torch.ones(2).cuda(1)\na + b").diagnostics;
  expect(labels.map(({ span, text }) => `${span.line}: ${text}`).sort()).toEqual([
    "1: this is put on the CPU",
    "2: this is put on GPU 1",
    "3: float32[2] on GPU 1",
    "3: float32[2] on the CPU",
  ]);
});
