#include "render/draw.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "render/chain.hpp"
#include "render/compare.hpp"
#include "render/develop.hpp"
#include "render/failure.hpp"

namespace shadertool::render {
namespace {

struct Developed {
  /// What the eye should see, with the alpha that was written.
  Image image;
  bool blank = false;
  size_t invalid_pixels = 0;
};

bool is_opaque(const Image& image) {
  for (size_t at = 3; at < image.rgba.size(); at += 4) {
    if (image.rgba[at] != UINT8_MAX) return false;
  }
  return true;
}

/// A filter's input, as the gallery shows it. Generated ones recur, and are encoded once.
std::string input_png(const PicturePtr& picture, bool is_generated) {
  static std::map<PicturePtr, std::string> generated;
  if (const auto known = generated.find(picture); known != generated.end()) return known->second;
  constexpr int side = 128;
  const Pixels small = resampled(picture->image, {side, side});
  const bool is_cut_out = is_generated && picture->exact.values.empty();
  std::string png = encode_png(to_image(is_cut_out ? laid_over(small, std::nullopt, small) : small));
  return is_generated ? generated[picture] = std::move(png) : png;
}

class Drawer {
 public:
  Drawer(const DrawRequest& request, Chain& chain, bool has_record)
      : request_(request), chain_(chain), has_record_(has_record) {}

  Drawing run() && {
    chain_.advance({});
    // A trial can miss what a guess does to a few pixels, and that is no fault of the shader.
    const std::vector<Output>& outputs = chain_.subject().outputs();
    Frame first = chain_.paint(outputs.front());
    while ((first.blank || std::ranges::any_of(first.pixels.values, is_invalid)) && chain_.step_back())
      first = chain_.paint(outputs.front());
    drawing_.guesses = chain_.guesses().at("");
    if (!drawing_.guesses.are_none()) drawing_.dullness = chain_.appraisal().dullness;
    const std::optional<AlphaUse> stated = chain_.subject().pass().alpha;
    alpha_ = stated.value_or(drawing_.guesses.alpha.value_or(AlphaUse::ignore));
    // Where nothing is guessed the colors stay as they are written, and the file's own alpha lets a viewer blend them.
    if (drawing_.guesses.are_none() && !stated && chain_.appraisal().alpha == AlphaUse::blend)
      channels_ = Channels::rgba;

    add_output(0, std::move(first));
    for (size_t index = 1; index < outputs.size(); ++index) add_output(index, chain_.paint(outputs[index]));
    for (const size_t index : filter_inputs(chain_.subject(), chain_.setup())) {
      const Sampler& sampler = chain_.subject().samplers()[index];
      const bool is_generated = !sampler.given || !chain_.subject().pass().images[*sampler.given].picture.empty();
      drawing_.inputs.push_back(
          {sampler.name, input_png(picture_of(chain_.subject(), chain_.setup(), index), is_generated)});
    }
    if (request_.frames > 1) add_turntable();
    return std::move(drawing_);
  }

 private:
  Developed develop(const Output& output, AlphaUse alpha) { return develop(chain_.paint(output), output, alpha); }

  Developed develop(Frame frame, const Output& output, AlphaUse alpha) {
    const auto invalid = static_cast<size_t>(std::ranges::count_if(frame.pixels.values, is_invalid));
    Pixels pixels = made_visible(std::move(frame.pixels), output, chain_.background());
    if (alpha != AlphaUse::ignore && !output.is_depth && output.scalar == Scalar::float32) {
      const bool is_checkered = chain_.setup().viewing.flat && chain_.subject().pass().background.empty();
      pixels = laid_over(chain_.paint(output, alpha).pixels,
                         is_checkered ? std::nullopt : std::optional<glm::vec3>(chain_.background()), pixels);
    }
    return {to_image(pixels), frame.blank, invalid};
  }

  void warn(Rule rule, std::string text) {
    Message& message = drawing_.messages.emplace_back(Message{rule, std::move(text)});
    if (!drawing_.guesses.values.empty())
      message.notes.push_back({"some of its values are guessed; the gallery and the JSON list them"});
  }

  void add_output(size_t index, Frame frame) {
    const Output& output = chain_.subject().outputs()[index];
    const bool is_first = index == 0;
    const Developed developed = develop(std::move(frame), output, is_first ? alpha_ : AlphaUse::ignore);
    const std::string where = is_first ? "" : fmt::format(" of '{}'", output.name);
    if (developed.blank && is_first) warn(Rule::render_blank, "the preview drew no fragment");
    if (const size_t count = developed.invalid_pixels; count > 0)
      warn(Rule::render_nan, fmt::format("the preview wrote NaN or infinity to {}{}", counted(count, "pixel"), where));
    DrawnOutput& drawn = drawing_.outputs.emplace_back();
    if (!is_opaque(developed.image)) drawn.alpha = encode_png(developed.image, Channels::alpha_as_gray);
    drawn.picture = with_record(encode_png(developed.image, is_first ? channels_ : Channels::rgb),
                                {drawn.alpha, is_first ? chain_.guesses() : GuessesByPass{}});
    if (index < request_.references.size()) check(index, developed.image, drawn);
  }

  void check(size_t index, const Image& image, DrawnOutput& drawn) {
    // A reference without a record has only the first output, with nothing blended and no depth shown.
    if (index > 0 && !has_record_) return;
    const auto& [path, bytes] = request_.references[index];
    if (bytes.empty())
      return drawing_.messages.push_back({Rule::render_mismatch, fmt::format("there is no reference '{}'", path)});
    const Output& output = chain_.subject().outputs()[index];
    auto mismatch = compare(image, bytes);
    if (mismatch && !has_record_ &&
        !compare(develop(output.is_depth ? Output{} : output, AlphaUse::ignore).image, bytes))
      mismatch.reset();
    if (!mismatch) return;
    if (mismatch->difference) drawn.difference = encode_png(*mismatch->difference);
    drawn.mismatch = std::move(mismatch->problem);
  }

  void add_turntable() {
    Image strip{static_cast<size_t>(request_.size.width)};
    for (int i = 0; i < request_.frames; ++i) {
      chain_.advance({static_cast<double>(i) / request_.frames, static_cast<double>(i) / (request_.frames - 1)});
      const Image next = develop(chain_.subject().outputs().front(), alpha_).image;
      strip.rgba.insert(strip.rgba.end(), next.rgba.begin(), next.rgba.end());
      strip.height += next.height;
    }
    drawing_.turntable = encode_png(strip, channels_);
  }

  const DrawRequest& request_;
  Chain& chain_;
  bool has_record_;
  AlphaUse alpha_ = AlphaUse::ignore;
  Channels channels_ = Channels::rgb;
  Drawing drawing_;
};

}  // namespace

Drawing draw(const DrawRequest& request, driver::Driver& driver, std::function<void()> on_search) {
  try {
    const auto record = request.references.empty() ? std::nullopt : read_record(request.references.front().bytes);
    Chain chain(request, driver, record ? record->guesses : GuessesByPass{}, std::move(on_search));
    return chain.can_be_drawn() ? Drawer(request, chain, record.has_value()).run() : Drawing{};
  } catch (const Failure& failure) {
    return {.messages = {{Rule::render_failed, failure.what()}}};
  }
}

}  // namespace shadertool::render
