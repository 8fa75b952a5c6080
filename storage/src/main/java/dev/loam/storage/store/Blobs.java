package dev.loam.storage.store;

import dev.loam.hcl.source.DiagnosticException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Named pieces of bytes in a remote store. Each write is whole or absent, and durable on return.
 */
public interface Blobs {
  /** The store understood the request and will not allow it, so that trying again is of no use. */
  final class Refused extends DiagnosticException {
    private static final long serialVersionUID = 1;

    public Refused(String summary, String detail) {
      super(summary, detail);
    }
  }

  /** Null if there is none of that name. */
  byte @Nullable [] get(String name);

  void put(String name, byte[] content);

  /** As {@link #put}, for a name that is taken. It may leave nothing there if it fails. */
  default void overwrite(String name, byte[] content) {
    put(name, content);
  }

  /** Deleting what is not there succeeds. */
  void delete(String name);

  /** The full names that start with {@code prefix}. */
  List<String> list(String prefix);

  /** If this process dies meanwhile, the first is gone or else all are still there. */
  default void deleteAll(List<String> names) {
    if (!names.isEmpty()) {
      delete(names.getFirst());
      Overlap.forEach(names.subList(1, names.size()), this::delete);
    }
  }

  /** What lets credentials do all of this under {@code prefix}, in the service's own terms. */
  String permissions(String prefix);
}
