package dev.loam.model.schema;

import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.Suggestions;
import dev.loam.model.address.ProviderSource;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.address.ResourceName;
import org.jspecify.annotations.Nullable;

/** Finds providers' schemas. */
public interface Schemas {

  /** Throws a {@link DiagnosticException} if the provider is not installed or does not answer. */
  ProviderSchema schema(ProviderSource source);

  /**
   * The schema of a resource's type, or a {@link DiagnosticException} if the provider has no such
   * type.
   */
  default ResourceSchema resource(ProviderSource source, ResourceName name) {
    return resource(source, name, null);
  }

  /** The same, with the place to blame for an unknown type. */
  default ResourceSchema resource(ProviderSource source, ResourceName name, @Nullable Range range) {
    ProviderSchema provider = schema(source);
    ResourceSchema found = provider.resource(name.mode(), name.type());
    if (found != null) {
      return found;
    }
    String hint = Suggestions.hint(name.type(), provider.types(name.mode()));
    for (ResourceMode other : ResourceMode.values()) {
      if (provider.types(other).contains(name.type())) {
        hint =
            " It does have one for \""
                + (other == ResourceMode.MANAGED ? "resource" : other.word())
                + "\" blocks.";
      }
    }
    throw new DiagnosticException(
        Diagnostic.error(
            name.mode() == ResourceMode.ACTION ? "Unknown action type" : "Unknown resource type",
            "The provider %s has no %s type \"%s\".%s"
                .formatted(
                    source.display(),
                    name.mode() == ResourceMode.ACTION
                        ? "action"
                        : name.mode().word() + " resource",
                    name.type(),
                    hint),
            range));
  }
}
