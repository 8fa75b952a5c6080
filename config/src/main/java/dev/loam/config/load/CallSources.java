package dev.loam.config.load;

import dev.loam.config.blocks.WrittenCall;
import dev.loam.config.tree.ModuleCall;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.version.VersionConstraint;
import org.jspecify.annotations.Nullable;

/** Evaluates and checks the source and the version of a module block. */
final class CallSources {
  private CallSources() {}

  /** Null after an error. */
  static @Nullable ModuleCall evaluate(
      WrittenCall call, EarlyScope scope, Diagnostics diagnostics) {
    String source = scope.text("source", call.source());
    Expression versionExpression = call.version();
    String version = versionExpression == null ? null : scope.text("version", versionExpression);
    if (source == null) {
      return null;
    }
    if (version != null && versionExpression != null) {
      try {
        VersionConstraint.parse(version);
      } catch (DiagnosticException e) {
        e.diagnostics()
            .forEach(error -> diagnostics.add(error.withRange(versionExpression.range())));
        return null;
      }
    }
    if (source.isEmpty() || source.indexOf('\0') >= 0) {
      diagnostics.error(
          "Invalid module source",
          "It must be a path that starts with ./ or ../, a registry address or a URL.",
          call.source().range());
      return null;
    }
    if (version != null && ModuleFinder.isLocal(source)) {
      diagnostics.error(
          "Version for a local module",
          "Only modules from a registry have versions. Remove the version argument.",
          call.source().range());
      return null;
    }
    return call.withSource(source, version);
  }
}
