package dev.loam.model.address;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.parser.Hcl;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads addresses. Each method throws a {@link DiagnosticException} that says what is wrong. */
public final class Addresses {
  private final Traversal traversal;

  /** The step that comes next, where -1 is the traversal's root. */
  private int next = -1;

  private Addresses(Traversal traversal) {
    this.traversal = traversal;
  }

  /** A module, resource or instance. */
  public static Target target(Traversal traversal) {
    return new Addresses(traversal).target();
  }

  public static Target target(String text) {
    return parse(text, Addresses::target);
  }

  public static InstanceAddress instance(String text) {
    InstanceAddress instance = target(text).instance();
    if (instance == null) {
      throw invalid(text, "It names a module, where a resource instance is needed.");
    }
    return instance;
  }

  /** A module instance; the empty text is the root. */
  public static ModuleInstance module(String text) {
    if (text.isEmpty()) {
      return ModuleInstance.ROOT;
    }
    Target target = target(text);
    if (target.resource() != null) {
      throw invalid(text, "It names a resource, where a module is needed.");
    }
    return target.module();
  }

  /** A provider configuration as state spells it, in the form of Terraform 0.12 too. */
  public static ProviderAddress provider(String text) {
    return parse(text, traversal -> new Addresses(traversal).provider());
  }

  private static <T> T parse(String text, Function<Traversal, T> reader) {
    Diagnostics syntax = new Diagnostics();
    Traversal traversal = Hcl.parseTraversal(new SourceFile("<address>", text), syntax);
    if (traversal == null || syntax.hasErrors()) {
      throw invalid(
          text,
          "An address looks like TYPE.NAME, TYPE.NAME[0] or module.NAME.TYPE.NAME[\"KEY\"]. In a"
              + " shell, put it in single quotes so that the double ones are kept.");
    }
    try {
      return reader.apply(traversal);
    } catch (DiagnosticException e) {
      throw invalid(text, e.diagnostics().getFirst().detail());
    }
  }

  private static DiagnosticException invalid(String text, String detail) {
    return new DiagnosticException("Invalid address " + Literals.quote(text), detail);
  }

  private Target target() {
    ModuleInstance module = modulePrefix();
    if (atEnd()) {
      return new Target(module, null, InstanceKey.NONE);
    }
    ResourceMode mode =
        accept("data")
            ? ResourceMode.DATA
            : accept("ephemeral")
                ? ResourceMode.EPHEMERAL
                : traversal.attributeAt(next + 2) != null && accept("action")
                    ? ResourceMode.ACTION
                    : ResourceMode.MANAGED;
    if (mode == ResourceMode.MANAGED) {
      accept("resource");
    }
    String type = name("a resource type");
    Target target =
        new Target(
            module,
            new ResourceName(mode, type, name("the resource's name after its type")),
            key());
    requireEnd();
    return target;
  }

  private ProviderAddress provider() {
    ModulePath module = modulePrefix().path();
    if (!accept("provider")) {
      throw expected("the word \"provider\"");
    }
    ProviderSource source;
    if (key() instanceof InstanceKey.Name(String text)) {
      source = ProviderSource.parse(text, ProviderSource.TERRAFORM_REGISTRY);
    } else {
      String type = name("the provider's name");
      source =
          type.equals("terraform")
              ? ProviderSource.BUILT_IN
              : new ProviderSource(
                  ProviderSource.TERRAFORM_REGISTRY, ProviderSource.LEGACY_NAMESPACE, type);
    }
    String alias = atEnd() ? null : name("an alias");
    InstanceKey key = key();
    requireEnd();
    return new ProviderAddress(module, source, alias, key);
  }

  private ModuleInstance modulePrefix() {
    List<ModuleInstance.Step> steps = new ArrayList<>();
    while (accept("module")) {
      steps.add(new ModuleInstance.Step(name("a module's name after \"module.\""), key()));
    }
    return new ModuleInstance(steps);
  }

  private @Nullable String peek() {
    return next < 0 ? traversal.root() : traversal.attributeAt(next);
  }

  private boolean accept(String word) {
    boolean found = word.equals(peek());
    next += found ? 1 : 0;
    return found;
  }

  private String name(String what) {
    String name = peek();
    if (name == null) {
      throw expected(what);
    }
    next++;
    return name;
  }

  private InstanceKey key() {
    Value written = traversal.keyAt(next);
    if (written == null) {
      return InstanceKey.NONE;
    }
    InstanceKey key = InstanceKey.of(written);
    if (key == null) {
      throw expected("a key that is a string or a whole number");
    }
    next++;
    return key;
  }

  private boolean atEnd() {
    return next >= traversal.steps().size();
  }

  private void requireEnd() {
    if (!atEnd()) {
      throw expected("nothing more, since an address cannot name an attribute");
    }
  }

  private DiagnosticException expected(String what) {
    return new DiagnosticException(
        Diagnostic.error("Invalid address", "Expected " + what + ".", traversal.range()));
  }
}
