package dev.loam.differential.compare;

import dev.loam.differential.compare.Disagreement.Topic;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The further differences that docs/opentofu.md lists, where OpenTofu is the peer. */
public enum OnPurposeInOpenTofu {
  /** An apply stores {@code create_before_destroy} on all that the setting spreads to. */
  SPREAD_SETTING_IS_STORED,
  /** Instances of a module do not wait for each other, however the reference is written. */
  MODULE_INSTANCES_NEVER_WAIT;

  /** Two operations whose addresses are the same up to the key of a module. */
  private static final Pattern SIBLINGS =
      Pattern.compile(
          "\\(\\w+ ((?:module\\.\\w+(?:\\[[^]]*])?\\.)*module\\.\\w+\\[)([^]]*])\\S*( \\S*)?\\)"
              + " after \\(\\w+ \\1(?!\\2).*");

  public static Optional<OnPurposeInOpenTofu> of(Disagreement difference) {
    return Stream.of(values()).filter(reason -> reason.explains(difference)).findFirst();
  }

  private boolean explains(Disagreement difference) {
    Topic topic = difference.topic();
    return switch (this) {
      case SPREAD_SETTING_IS_STORED ->
          topic.aspect() == Aspect.OBJECTS
              && topic.field().equals("create_before_destroy")
              && difference.peer().equals(Disagreement.ABSENT);
      case MODULE_INSTANCES_NEVER_WAIT ->
          topic.aspect() == Aspect.ORDER && SIBLINGS.matcher(topic.subject()).matches();
    };
  }
}
