#pragma once

#include <type_traits>
#include <utility>

namespace tensorspec {

// A borrowed lambda. Unlike std::function, it copies nothing, and adds little code.
template <class Signature>
class Callback;

template <class Answer, class... Arguments>
class Callback<Answer(Arguments...)> {
 public:
  template <class Lambda>
  Callback(const Lambda& lambda)  // NOLINT(google-explicit-constructor): it stands for the lambda.
      : lambda_(&lambda), call_([](const void* erased, Arguments... arguments) -> Answer {
          return (*static_cast<const Lambda*>(erased))(std::forward<Arguments>(arguments)...);
        }) {}

  Answer operator()(Arguments... arguments) const {
    return call_(lambda_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* lambda_;
  Answer (*call_)(const void*, Arguments...);
};

}  // namespace tensorspec
