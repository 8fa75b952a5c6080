package dev.loam.views.html;

import dev.loam.views.review.Legible;

/** Markup under construction. Whatever is not loam's own constant text is escaped. */
final class Html {
  private final StringBuilder content = new StringBuilder();

  /** Adds loam's own markup, with each {@code {}} replaced by the next argument as text. */
  Html add(String markup, Object... texts) {
    int from = 0;
    for (Object text : texts) {
      int at = markup.indexOf("{}", from);
      content.append(markup, from, at);
      escape(text.toString());
      from = at + 2;
    }
    content.append(markup, from, markup.length());
    return this;
  }

  private void escape(String text) {
    text.chars()
        .forEach(c -> {
          switch (c) {
            case '&' -> content.append("&amp;");
            case '<' -> content.append("&lt;");
            case '>' -> content.append("&gt;");
            case '"' -> content.append("&quot;");
            default -> content.append(Legible.of((char) c));
          }
        });
  }

  @Override
  public String toString() {
    return content.toString();
  }
}
