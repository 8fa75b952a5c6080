package dev.loam.views.review;

import dev.loam.model.plan.ResourceChange;
import java.util.Locale;

/** What a change does, with what a reviewer must not miss first. */
public enum Gravity {
  DESTROY,
  REPLACE,
  FORGET,
  UPDATE,
  CREATE,
  IMPORT,
  MOVE,
  READ;

  public static Gravity of(ResourceChange change) {
    return switch (change.action()) {
      case CREATE -> CREATE;
      case UPDATE -> UPDATE;
      case DELETE -> DESTROY;
      case DELETE_THEN_CREATE, CREATE_THEN_DELETE -> REPLACE;
      case READ -> READ;
      case FORGET -> FORGET;
      case NO_OP -> change.importing() == null ? MOVE : IMPORT;
    };
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
