package dev.loam.differential.compare;

/** One thing that the engines disagree on. */
public record Disagreement(Topic topic, String peer, String loam) {
  public static final String ABSENT = "(absent)";

  /** The field is empty where the subject itself is meant. */
  public record Topic(Aspect aspect, String subject, String field) {}

  /** What a shrunk case must still show. It names no address. */
  public String kind() {
    boolean byValue =
        topic.field().isEmpty() || topic.field().matches("actions|action_reason|status");
    return (topic.aspect().word() + " " + topic.field()).strip()
        + (byValue ? ": " + peer + " / " + loam : "");
  }

  public String describe() {
    String heading = String.join(" ", topic.aspect().word(), topic.subject(), topic.field());
    return heading.strip() + "\n    peer: " + peer + "\n    loam: " + loam;
  }
}
