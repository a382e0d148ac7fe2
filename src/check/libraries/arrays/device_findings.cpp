// What the user is told of a tensor that is in the wrong place. Its type is still known, so none of
// these stops the operation.

#include "check/libraries/arrays/devices.h"

namespace tensorspec::check::arrays {
namespace {

struct Finding {
  DiagnosticCode code = WarningCode::kDeviceMismatch;
  // The program passes on a machine without a GPU.
  bool needs_gpu = false;
  std::string message;
  std::string help = {};
  std::vector<Label> labels = {};
  std::vector<Edit> fixes = {};
};

void report(const Site& site, Finding finding) {
  const Reach reach = site.runtime.reach();
  // A branch may be the very one that is taken when there is no GPU.
  if (reach == Reach::kOnGuesses || (finding.needs_gpu && reach != Reach::kSure)) return;
  if (reach == Reach::kDoubtful) {
    site.report().notes.insert(
        site.lose(Loss::kMayFail, cat("If the program gets here, this fails. ", finding.message)));
    return;
  }
  site.report().add(Diagnostic{.is_error = reach == Reach::kSure && !finding.needs_gpu,
                               .code = finding.code,
                               .message = std::move(finding.message),
                               .help = std::move(finding.help),
                               .span = site.span,
                               .labels = std::move(finding.labels),
                               .calls = site.runtime.calls(),
                               .fixes = std::move(finding.fixes)});
}

const Device& device_of(const Operand& tensor) { return tensor.value.as<Tensor>()->device; }
bool is_weight(const Operand& tensor) { return tensor.span.text().empty(); }

std::string place_of(const Operand& tensor) {
  const Device& device = device_of(tensor);
  if (device.is(Device::kCpu)) return "on the CPU";
  if (device.is(Device::kGpuIfAvailable)) return "on the GPU if there is one";
  return device.index < 0 ? "on the GPU" : cat("on GPU ", device.index);
}

std::string statement_of(const Operand& tensor) {
  // A container passes on what has no name in the user's code.
  const std::string name = tensor.span.is_in_project() ? backticked(tensor.span) : "its input";
  return cat(is_weight(tensor) ? "its weights are" : cat(name, " is"), " ", place_of(tensor));
}

std::string subject_of(const Site& site) {
  const Node* operation = site.runtime.operation();
  const bool is_operator = operation != nullptr && operation->is(Node::Kind::kBinary);
  return is_operator ? backticked(operation->text) : site.runtime.subject();
}

void add_labels(const Site& site, const Operand& tensor, std::vector<Label>& labels) {
  labels.push_back({tensor.span, cat(describe(tensor.value), " ", place_of(tensor))});
  const Span cause = device_of(tensor).cause;
  if (cause.is_in_project() && !site.span.holds(cause))
    labels.push_back(
        {cause, cat(is_weight(tensor) ? "the weights are" : "this is", " put ", place_of(tensor))});
}

Edit followed_by(Span span, std::string_view code) {
  const TensorOperand written{{}, span};
  return written.rewritten(cat(written.grouped(), code));
}

// The ways to bring a tensor to where the other is, with the earliest first.
std::vector<Edit> moves_of(const Site& site, const Operand& left_behind, const Operand& other) {
  const Span first = site.runtime.first_span_of(left_behind);
  const Node* operation = site.runtime.operation();
  const bool is_call = operation != nullptr && operation->is(Node::Kind::kCall);
  std::vector<Edit> edits;
  if (first != left_behind.span) edits.push_back(followed_by(first, ".to(device)"));
  if (!is_weight(other) && other.span.is_in_project() && !other.span.text().contains('('))
    edits.push_back(followed_by(left_behind.span,
                                cat(".to(", TensorOperand{{}, other.span}.grouped(), ".device)")));
  edits.push_back(followed_by(left_behind.span, ".to(device)"));
  if (device_of(other).is(Device::kGpu)) edits.push_back(followed_by(first, ".cuda()"));
  if (is_weight(other) && is_call)
    edits.push_back(followed_by(left_behind.span,
                                cat(".to(next(", (*operation)[0].span, ".parameters()).device)")));
  return edits;
}

}  // namespace

bool require_same_device(const Site& site, const Operand& a, const Operand& b) {
  const bool is_a_behind =
      device_of(a).is(Device::kCpu) || (is_weight(b) && device_of(b).may_be_gpu());
  const Operand& left_behind = is_a_behind ? a : b;
  const Operand& other = is_a_behind ? b : a;
  const Device& here = device_of(left_behind);
  const Device& there = device_of(other);
  const bool are_two_gpus = here.index >= 0 && there.index >= 0 && here.index != there.index;
  if (!are_two_gpus && !(here.is(Device::kCpu) && there.may_be_gpu())) return true;

  Finding finding{.needs_gpu = there.is(Device::kGpuIfAvailable),
                  .message = cat(subject_of(site), " needs its tensors on one device, but ",
                                 statement_of(a), ", and ", statement_of(b), ".")};
  for (const Operand* each : {&a, &b}) add_labels(site, *each, finding.labels);
  if (is_weight(left_behind)) {
    finding.help =
        "Move the model with `.to(device)`. That leaves out a layer that is made later, or that is "
        "in a plain list and not in an `nn.ModuleList`.";
  } else {
    finding.fixes = moves_of(site, left_behind, other);
    finding.help = left_behind.span.text().starts_with("self.")
                       ? "A model's `.to` moves a tensor only if it is a parameter, or was given "
                         "to `register_buffer`."
                       : "Move it with `.to(device)`, which gives a new tensor.";
  }
  report(site, std::move(finding));
  return false;
}

void require_cpu(const Site& site, const Operand& tensor) {
  if (!device_of(tensor).may_be_gpu()) return;
  Finding finding{.needs_gpu = device_of(tensor).is(Device::kGpuIfAvailable),
                  .message = cat(statement_of(tensor), ", but ", site.runtime.subject(),
                                 " needs it on the CPU."),
                  .fixes = {followed_by(tensor.span, ".cpu()")}};
  add_labels(site, tensor, finding.labels);
  report(site, std::move(finding));
}

void require_readable_by_numpy(const Site& site, const Operand& tensor) {
  const bool needs_gradient =
      tensor.value.as<Tensor>()->needs_gradient && site.runtime.records_gradients();
  if (!needs_gradient) return require_cpu(site, tensor);
  const bool may_be_on_gpu = device_of(tensor).may_be_gpu();
  const std::string_view cure = may_be_on_gpu ? ".detach().cpu()" : ".detach()";
  report(site,
         {.code = device_of(tensor).is(Device::kGpu) ? DiagnosticCode(WarningCode::kDeviceMismatch)
                                                     : ErrorCode::kInvalidArgument,
          .message = cat(backticked(tensor.span), " needs a gradient",
                         may_be_on_gpu ? cat(" and is ", place_of(tensor)) : "",
                         ", so NumPy cannot read it."),
          .help = cat("Call `", cure, "` on it first."),
          .labels = labels_of({&tensor, 1}),
          .fixes = {followed_by(tensor.span, cure)}});
}

}  // namespace tensorspec::check::arrays
