#include "report/gallery.hpp"

#include <map>

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "model/limits.hpp"
#include "report/formats.hpp"
#include "report/gallery_card.hpp"

namespace shadertool::report {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, std::string_view> pages[]{
#include "gallery.inc"
};

constexpr size_t most_picture_bytes_inside = 16 * limits::mebibyte;

/// Empty if they are too large. No user's text can look like a picture's address, since its quotes are escaped.
std::optional<std::string> with_pictures_inside(std::string_view html,
                                                const std::function<std::string(const std::string&)>& read) {
  constexpr std::string_view address = "src=\"";
  std::string text;
  size_t bytes = 0;
  std::map<std::string_view, size_t> numbers;
  for (size_t at = html.find(address); at != std::string_view::npos; at = html.find(address)) {
    const size_t name = at + address.size();
    const size_t end = std::min(html.find('"', name), html.size());
    const std::string_view file = html.substr(name, end - name);
    const auto [known, is_new] = numbers.try_emplace(file, numbers.size());
    // Filters share their inputs. The page's script gives each later use the first one's bytes.
    text.append(html.substr(0, at)).append(fmt::format("data-picture=\"{}", known->second));
    if (is_new) {
      const std::string png = read(std::string(file));
      if ((bytes += png.size()) > most_picture_bytes_inside) return std::nullopt;
      text.append("\" src=\"data:image/png;base64,").append(base64(png));
    }
    html.remove_prefix(end);
  }
  return text.append(html);
}

/// The indices of the cards in each folder, whose name is escaped.
using Folders = std::map<std::string_view, std::vector<size_t>>;

/// Where there are many folders with a shader or two in each, those join the folder above, so that rows fill up.
void join_small_folders(Folders& folders) {
  constexpr size_t most_kept_apart = 8;
  constexpr size_t fewest_cards = 4;
  if (folders.size() <= most_kept_apart) return;
  // Backward, a folder comes after all that are below it.
  for (auto next = folders.end(); next != folders.begin();) {
    auto& [folder, cards] = *--next;
    if (folder.empty() || cards.size() >= fewest_cards) continue;
    const size_t slash = folder.rfind('/');
    append(folders[folder.substr(0, slash == std::string_view::npos ? 0 : slash)], std::move(cards));
    next = folders.erase(next);
  }
}

std::string sections_html(const std::vector<std::string_view>& cards) {
  Folders folders;
  for (size_t index = 0; index < cards.size(); ++index) {
    const std::string_view rest =
        cards[index].starts_with(card_opening) ? cards[index].substr(card_opening.size() + 1) : "";
    folders[rest.substr(0, rest.find('"'))].push_back(index);
  }
  join_small_folders(folders);
  std::string html;
  for (auto& [folder, indices] : folders) {
    html += "<section>";
    if (folders.size() > 1)
      html += fmt::format("<h1>{} <span>{}</span></h1>", breakable(folder.empty() ? "." : folder), indices.size());
    html += "<div class=\"cards\">\n";
    std::ranges::sort(indices);
    for (const size_t index : indices) html += cards[index];
    html += "</div></section>\n";
  }
  return html;
}

}  // namespace

std::string gallery(const Outcome& outcome, bool strict, const std::vector<std::string_view>& cards,
                    const std::function<std::string(const std::string&)>& read) {
  std::string headline = summary(outcome, {false, strict});
  if (const size_t earlier = cards.size() - outcome.shaders.size())
    headline += fmt::format("; kept {} from earlier runs", counted(earlier, "shader"));
  std::string body =
      fmt::format("<p>{}<br>{}</p>", markup_escaped(headline), markup_escaped(outcome.driver.value_or("")));
  for (const Finding& finding : outcome.findings) {
    if (finding.shaders.empty()) body += finding_html(outcome, finding);
  }
  const std::string sections = sections_html(cards);
  const std::string_view marker = "<!-- shaders --></header>";
  const std::string_view page = pages[0].second;
  const size_t at = page.find(marker);
  return fmt::format("{}{}</header>\n<main>\n{}</main>{}", page.substr(0, at), body,
                     with_pictures_inside(sections, read).value_or(sections), page.substr(at + marker.size()));
}

}  // namespace shadertool::report
