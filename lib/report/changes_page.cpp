#include "base/format.hpp"
#include "base/text.hpp"
#include "report/change_formats.hpp"
#include "report/change_words.hpp"

namespace shadertool::report {
namespace {

constexpr std::string_view changes_page_head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<title>Changed shaders</title>
<style>
body { font: 15px system-ui, sans-serif; margin: 2em; }
h2 { font-size: 1em; margin: 2em 0 0.5em; }
h2 span, figcaption { font-weight: normal; opacity: 0.7; }
figure { display: inline-block; margin: 0 1em 0 0; }
pre { white-space: pre-wrap; margin-top: 3em; }
</style>
)";

std::string captioned_picture(std::string_view caption, const std::string& path) {
  if (path.empty()) return "";
  return fmt::format(R"(<figure><img src="{0}" alt="{1}" loading="lazy"><figcaption>{1}</figcaption></figure>)",
                     percent_encoded(path.substr(path.rfind('/') + 1)), caption);
}

}  // namespace

std::string changes_page(const changes::Comparison& comparison) {
  std::string html = fmt::format("{}<h1>Shaders since {}</h1>\n<p>{}</p>\n", changes_page_head,
                                 markup_escaped(revision_of(comparison)), change_summary(comparison));
  for (const bool looks_the_same : {false, true}) {
    for (const changes::ShaderChange& shader : comparison.shaders) {
      for (const changes::PicturePair& pair : shader.pictures) {
        if (pair.remark.empty() != looks_the_same) continue;
        html += fmt::format("<h2>{} <span>{}</span></h2>\n{}{}{}\n", markup_escaped(title_of(shader, pair)),
                            markup_escaped(remark_of(pair)), captioned_picture("before", pair.before),
                            captioned_picture("after", pair.after), captioned_picture("where", pair.difference));
      }
    }
  }
  return html + fmt::format("<pre>{}</pre>\n</html>\n", markup_escaped(changes_text(comparison, {})));
}

}  // namespace shadertool::report
