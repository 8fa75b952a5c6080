package dev.loam.model.address;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.DiagnosticException;
import java.util.Locale;

/** A provider's full name, such as {@code registry.terraform.io/hashicorp/aws}. */
public record ProviderSource(String host, String namespace, String type)
    implements Comparable<ProviderSource> {
  public static final String TERRAFORM_REGISTRY = "registry.terraform.io";
  public static final String OPENTOFU_REGISTRY = "registry.opentofu.org";
  public static final ProviderSource BUILT_IN =
      new ProviderSource("terraform.io", "builtin", "terraform");

  /** The namespace of providers named by states older than Terraform 0.13, which had none. */
  public static final String LEGACY_NAMESPACE = "-";

  /** What a local name means when no {@code required_providers} entry gives its source. */
  public static ProviderSource implied(String localName, String defaultHost) {
    return localName.equals("terraform")
        ? BUILT_IN
        : new ProviderSource(defaultHost, "hashicorp", localName);
  }

  /**
   * Reads {@code [[HOST/]NAMESPACE/]TYPE}, or throws a {@link DiagnosticException} without a range.
   */
  public static ProviderSource parse(String text, String defaultHost) {
    String[] parts = text.toLowerCase(Locale.ROOT).split("/", -1);
    int last = parts.length - 1;
    boolean valid =
        last <= 2
            && isName(parts[last])
            && (last < 1 || isName(parts[last - 1]) || parts[last - 1].equals(LEGACY_NAMESPACE))
            && (last < 2 || isHost(parts[0]));
    if (!valid) {
      throw new DiagnosticException(
          "Invalid provider source",
          Literals.quote(text)
              + " must have the form [HOST/]NAMESPACE/TYPE, where the last two hold letters, digits"
              + " and inner dashes.");
    }
    if (parts[last].startsWith("terraform-")) {
      throw new DiagnosticException(
          "Invalid provider source",
          "Leave the prefix \"terraform-provider-\" or \"terraform-\" out of "
              + Literals.quote(text)
              + ": it belongs to the repository's name, not the provider's.");
    }
    return switch (last) {
      case 0 -> new ProviderSource(defaultHost, "hashicorp", parts[0]);
      case 1 -> new ProviderSource(defaultHost, parts[0], parts[1]);
      default ->
          new ProviderSource(
              parts[0].endsWith(":443") ? parts[0].substring(0, parts[0].length() - 4) : parts[0],
              parts[1],
              parts[2]);
    };
  }

  /** Whether the text can be a namespace or a type, in either case. */
  public static boolean isName(String part) {
    return !part.isEmpty()
        && !part.startsWith("-")
        && !part.endsWith("-")
        && !part.contains("--")
        && part.codePoints().allMatch(c -> c == '-' || Character.isLetterOrDigit(c));
  }

  private static boolean isHost(String part) {
    return !part.isEmpty()
        && Character.isLetterOrDigit(part.codePointAt(0))
        && !part.contains("..")
        && part.codePoints()
            .allMatch(c -> c == '-' || c == '.' || c == ':' || Character.isLetterOrDigit(c));
  }

  public boolean isBuiltIn() {
    return equals(BUILT_IN);
  }

  /** The name without its host, where that is one of the two public registries. */
  public String display() {
    return host.equals(TERRAFORM_REGISTRY) || host.equals(OPENTOFU_REGISTRY)
        ? namespace + "/" + type
        : toString();
  }

  @Override
  public int compareTo(ProviderSource other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return host + "/" + namespace + "/" + type;
  }
}
