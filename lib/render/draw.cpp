#include "render/draw.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "render/chain.hpp"
#include "render/compare.hpp"
#include "render/develop.hpp"
#include "render/failure.hpp"

namespace shadertool::render {
namespace {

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
  const Pixels small = resampled(picture->image, {photo_size, photo_size});
  const bool is_cut_out = is_generated && picture->exact.values.empty();
  std::string png = encode_png(to_image(is_cut_out ? laid_over(small, std::nullopt, small) : small));
  return is_generated ? generated[picture] = std::move(png) : png;
}

class Drawer {
 public:
  Drawer(const DrawRequest& request, Chain& chain, const std::optional<PictureRecord>& reference)
      : request_(request), chain_(chain), reference_(reference) {}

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
    if (reference_) compare_records();
    return std::move(drawing_);
  }

 private:
  Rendition develop(Pixels written, const Output& output, AlphaUse alpha) {
    const auto range = range_of(written, output);
    written = made_visible(std::move(written), output, chain_.background());
    if (alpha == AlphaUse::ignore || range) return {to_image(written), std::nullopt, range};
    const bool is_checkered = chain_.setup().viewing.flat && chain_.subject().pass().background.empty();
    const auto background = is_checkered ? std::nullopt : std::optional<glm::vec3>(chain_.background());
    return {to_image(laid_over(chain_.paint(output, alpha).pixels, background, written)), to_image(written)};
  }

  void warn(Rule rule, std::string text) {
    Message& message = drawing_.messages.emplace_back(Message{rule, std::move(text)});
    if (!drawing_.guesses.values.empty())
      message.notes.push_back({"some of its values are guessed; the gallery and the JSON list them"});
  }

  void add_output(size_t index, Frame frame) {
    const std::vector<Output>& outputs = chain_.subject().outputs();
    const bool is_first = index == 0;
    const std::string where = is_first ? "" : fmt::format(" of '{}'", outputs[index].name);
    if (frame.blank && is_first) warn(Rule::render_blank, "the preview drew no fragment");
    if (const auto count = static_cast<size_t>(std::ranges::count_if(frame.pixels.values, is_invalid)); count > 0)
      warn(Rule::render_nan, fmt::format("the preview wrote NaN or infinity to {}{}", counted(count, "pixel"), where));

    Rendition rendition = develop(std::move(frame.pixels), outputs[index], is_first ? alpha_ : AlphaUse::ignore);
    DrawnOutput& drawn = drawing_.outputs.emplace_back();
    if (!is_opaque(rendition.shown)) drawn.alpha = encode_png(rendition.shown, Channels::alpha_as_gray);
    drawn.picture =
        with_record(encode_png(rendition.shown, is_first ? channels_ : Channels::rgb),
                    {drawn.alpha, rendition.unblended ? encode_png(*rendition.unblended) : "", rendition.range,
                     is_first ? outputs.size() : 0, is_first ? chain_.guesses() : GuessesByPass{}});

    // A reference without a record has only the first output, and a color in place of the depth.
    if (index >= request_.references.size() || (!is_first && !reference_)) return;
    if (!reference_ && outputs[index].is_depth) rendition.unblended = to_image(chain_.paint({}).pixels);
    const auto& [path, bytes] = request_.references[index];
    if (bytes.empty())
      return drawing_.messages.push_back({Rule::render_mismatch, fmt::format("there is no reference '{}'", path)});
    note_mismatch(compare(rendition, bytes), drawn);
  }

  static void note_mismatch(std::optional<Mismatch> mismatch, DrawnOutput& drawn) {
    if (mismatch && mismatch->difference) drawn.difference = encode_png(*mismatch->difference);
    if (mismatch) drawn.mismatch = std::move(mismatch->problem);
  }

  void add_turntable() {
    const Output& output = chain_.subject().outputs().front();
    Image strip{static_cast<size_t>(request_.size.width)};
    for (int i = 0; i < request_.frames; ++i) {
      chain_.advance({static_cast<double>(i) / request_.frames, static_cast<double>(i) / (request_.frames - 1)});
      append(strip.rgba, develop(chain_.paint(output).pixels, output, alpha_).shown.rgba);
      strip.height += static_cast<size_t>(request_.size.height);
    }
    drawing_.turntable.picture = encode_png(strip, channels_);
    // A fault that the picture shows already is told once.
    if (reference_ && !request_.turntable_reference.empty() && drawing_.outputs.front().mismatch.empty())
      note_mismatch(compare({std::move(strip)}, request_.turntable_reference), drawing_.turntable);
  }

  void compare_records() {
    std::string& mismatch = drawing_.outputs.front().mismatch;
    if (const size_t count = drawing_.outputs.size(); count < reference_->output_count && mismatch.empty())
      mismatch = fmt::format("the shader writes {}, but wrote {} for the reference", counted(count, "output"),
                             reference_->output_count);
    const Guesses& kept = reference_->guesses.at("");
    for (const auto& value : drawing_.guesses.values) {
      if (!kept.values.contains(value.first)) drawing_.guessed_anew.push_back(value.first);
    }
    for (const auto& picture : drawing_.guesses.pictures) {
      if (!kept.pictures.contains(picture.first)) drawing_.guessed_anew.push_back(picture.first);
    }
  }

  const DrawRequest& request_;
  Chain& chain_;
  /// The record of the first output's.
  const std::optional<PictureRecord>& reference_;
  AlphaUse alpha_ = AlphaUse::ignore;
  Channels channels_ = Channels::rgb;
  Drawing drawing_;
};

}  // namespace

Drawing draw(const DrawRequest& request, driver::Driver& driver, std::function<void()> on_search) {
  try {
    const auto record = request.references.empty() ? std::nullopt : read_record(request.references.front().bytes);
    Chain chain(request, driver, record ? record->guesses : GuessesByPass{}, std::move(on_search));
    return chain.can_be_drawn() ? Drawer(request, chain, record).run() : Drawing{};
  } catch (const Failure& failure) {
    return {.messages = {{Rule::render_failed, failure.what()}}};
  }
}

}  // namespace shadertool::render
