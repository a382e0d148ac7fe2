import { checkProject } from "tensorspec/project";
import { annotationsOf } from "./check/annotations.js";
import { Findings } from "./check/findings.js";
import { fixTarget } from "./check/fix.js";
import { workflowCommandFor } from "./check/github.js";
import { describeFindings } from "./check/report.js";
import { sarifLogOf } from "./check/sarif.js";
import { errorsIn, shortfallOf, summaryOf } from "./check/summary.js";
import { isStream, targetsOf } from "./check/targets.js";
import { verdictOn, weightsAt } from "./check/weights.js";
import { type Call, type Command, EXIT } from "./command.js";
import { Refusal, reasonOf } from "./refusal.js";
import { complain, type Line, print, styled } from "./terminal.js";

const FORMATS = ["text", "json", "github", "sarif"] as const;

function readFormat({ json, format = json ? "json" : "text" }: Call["options"]) {
  const known = FORMATS.find((each) => each === format);
  if (!known) throw new Refusal(`--format takes one of ${FORMATS.join(", ")}, not "${format}".`);
  if (json && known !== "json") throw new Refusal(`Choose either --json or --format ${known}.`);
  return known;
}

function readPercent(given: string | boolean = "0"): number {
  const percent = Number(/^(\d+(?:\.\d+)?)%?$/.exec(String(given))?.[1]);
  if (percent <= 100) return percent;
  throw new Refusal(`--min-coverage takes a percentage from 0 to 100, not "${given}".`);
}

async function find(call: Call, show: (lines: Line[]) => void): Promise<Findings> {
  const { operands, options, lists, passedOn } = call;
  if (options.fix && operands.some(isStream))
    throw new Refusal("--fix edits files, so it can't take standard input or a pipe.");
  if (options.weights !== undefined && operands.length > 1)
    throw new Refusal("--weights is compared with one script. Name the one that builds the model.");
  const weights = options.weights === undefined ? undefined : await weightsAt(`${options.weights}`);
  const { targets, refusals } = await targetsOf(operands);
  const findings = new Findings(refusals);
  for (const target of targets) {
    const asked = {
      entries: target.entries,
      args: passedOn,
      sitePackages: lists["site-packages"],
      weights,
    };
    try {
      if (options.fix) show(await fixTarget(target, asked));
      findings.add(await checkProject(target.source, asked), target);
    } catch (error) {
      // One project's bad settings should not hide another's faults.
      complain(reasonOf(error));
      findings.refusals++;
    }
  }
  if (findings.files.length + findings.refusals === 0)
    throw new Refusal(
      `${operands[0]} is a folder with no Python file or notebook, unless they are ignored.`,
    );
  return findings;
}

export const check: Command = {
  operands: { usage: "PATH…", least: 1, most: Infinity },
  passesOn: "SCRIPT ARGS",
  summary: "Find shape and dtype errors in Python files, notebooks and folders",
  details: [
    "It follows PyTorch, Keras, TensorFlow, NumPy and einops, and your own imports and settings.",
    "It runs nothing. A PATH of - is standard input.",
  ],
  options: {
    types: { help: "List the type of each line's tensors" },
    layers: { help: "List the model's layers, with shapes, parameters and bytes" },
    weights: { value: "FILE", help: "Say whether this checkpoint fits the script's model" },
    strict: { help: "Exit with 1 for warnings too" },
    "min-coverage": { value: "PERCENT", help: "Exit with 1 if fewer tensor lines are checked" },
    fix: { help: "Apply the verified fixes, and check again" },
    quiet: { help: "Leave out the notes and the summary" },
    format: { value: "NAME", help: `One of ${FORMATS.join(", ")}` },
    "site-packages": { value: "DIR", mayRepeat: true, help: "Where installed packages lie" },
  },

  async run(call) {
    const { options } = call;
    const format = readFormat(options);
    const leastPercent = readPercent(options["min-coverage"]);
    const isJson = format === "json" || format === "sarif";
    const findings = await find(call, (lines) =>
      print(lines, isJson ? process.stderr : process.stdout),
    );

    const { files, diagnostics, refusals, weights } = findings;
    const shortfall = shortfallOf(findings, leastPercent);
    const fit = weights ? [verdictOn(`${options.weights}`, weights)] : [];
    const fails =
      shortfall ||
      weights?.verdict === "differs" ||
      (options.strict ? diagnostics.length : errorsIn(findings)) > 0;
    const isRefused = refusals > 0 || weights?.verdict === "unknown";
    const status = isRefused ? EXIT.refused : fails ? EXIT.findings : EXIT.ok;
    const annotations = () => annotationsOf(findings, Boolean(options.quiet));
    if (isJson) {
      if (shortfall) complain(shortfall);
      print(fit, process.stderr);
      return { status, json: format === "json" ? files : sarifLogOf(annotations(), findings) };
    }
    if (files.length === 0) return { status, json: files, lines: [] };
    const verdict = [
      ...fit,
      ...(options.quiet ? [] : [summaryOf(findings)]),
      ...(shortfall ? [styled("red", shortfall)] : []),
    ];
    if (format === "text")
      return { status, json: files, lines: [...describeFindings(findings, options), ...verdict] };
    const runnerCommands = annotations().map((each) => workflowCommandFor(each, findings));
    return { status, json: files, lines: verdict, runnerCommands };
  },
};
