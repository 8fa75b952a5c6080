package dev.loam.views.text;

import java.util.List;

/** A tree of labels, drawn with lines. */
public record Outline(String label, List<Outline> children) {
  public static Outline leaf(String label) {
    return new Outline(label, List.of());
  }

  public String draw() {
    StringBuilder text = new StringBuilder();
    draw(text, "");
    return text.toString();
  }

  private void draw(StringBuilder text, String indent) {
    text.append(label).append('\n');
    for (int i = 0; i < children.size(); i++) {
      boolean last = i == children.size() - 1;
      children
          .get(i)
          .draw(
              text.append(indent).append(last ? "└── " : "├── "),
              indent + (last ? "    " : "│   "));
    }
  }
}
