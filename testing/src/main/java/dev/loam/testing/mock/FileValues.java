package dev.loam.testing.mock;

import dev.loam.hcl.eval.Scope;
import java.util.function.Supplier;

/** What a test file's providers and overrides are evaluated with. */
public interface FileValues {
  /** For validation, which runs nothing and so knows no value. */
  FileValues NONE = () -> Scope.CONSTANT;

  Scope scope();

  /** Does work whose errors are the file's own, and not those of the run that needs it. */
  default <T> T ofFile(Supplier<T> work) {
    return work.get();
  }
}
