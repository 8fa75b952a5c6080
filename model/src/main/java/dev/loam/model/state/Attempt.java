package dev.loam.model.state;

import dev.loam.model.address.ObjectAddress;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An intent on record. Only its own result, an import or a dismissal settles it.
 *
 * @param id the same in every folder
 * @param objectId of the object that it made, where that is known and not sensitive
 */
public record Attempt(String id, Intent intent, Stage stage, @Nullable String objectId) {
  public static final Comparator<Attempt> ORDER =
      Comparator.comparing(Attempt::address)
          .thenComparing(attempt -> attempt.intent().started())
          .thenComparing(Attempt::id);

  /** How far it is known to have got. */
  public enum Stage {
    /** Recorded ahead of its turn. The provider may or may not have been asked. */
    QUEUED,
    /** Its turn came, and there is no answer. */
    STARTED,
    /** The provider made the object, and the state does not hold it. */
    CREATED,
    /** An action that was to follow, and has certainly not been started. */
    DUE
  }

  public ObjectAddress address() {
    return intent.address();
  }

  public boolean isAction() {
    return intent.kind() == Intent.Kind.INVOKE;
  }

  public Attempt created(@Nullable String object) {
    return new Attempt(id, intent, Stage.CREATED, object);
  }
}
