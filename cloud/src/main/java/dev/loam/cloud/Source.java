package dev.loam.cloud;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where a credential comes from. Asking may make a request or run a program. */
public interface Source<T extends @Nullable Object> {
  T get() throws IOException;
}
