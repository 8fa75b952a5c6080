package dev.loam.model.provider;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.run.Cancellation;
import dev.loam.model.schema.ObjectSchema;
import dev.loam.values.Value;
import java.util.List;
import java.util.function.Consumer;

/** Runs a step on the local machine or a remote one when an object is created or deleted. */
public interface Provisioner {
  ObjectSchema schema();

  /** The configuration may hold unknowns. */
  List<Diagnostic> validate(Value config);

  /**
   * Throws a {@link DiagnosticException} on failure. No value has marks.
   *
   * @param connection the merged {@code connection} blocks, or a null value
   * @param output receives each line of output
   */
  void run(Value config, Value connection, Consumer<String> output, Cancellation cancellation);
}
