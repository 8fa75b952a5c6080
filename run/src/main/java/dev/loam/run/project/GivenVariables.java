package dev.loam.run.project;

import static java.util.Objects.requireNonNullElse;

import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.Variable;
import dev.loam.config.variables.InputValue;
import dev.loam.config.variables.RawVariable;
import dev.loam.config.variables.RootVariables;
import dev.loam.config.variables.VariableArgument;
import dev.loam.config.variables.VariableSources;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the root module's variables are set to, by files, the environment, flags and answers. */
public final class GivenVariables {
  private final RootContext context;
  private final ProjectOptions options;
  private final Diagnostics diagnostics;
  private final Set<String> asked = new HashSet<>();
  private @Nullable Map<String, RawVariable> variables;

  GivenVariables(RootContext context, ProjectOptions options, Diagnostics diagnostics) {
    this.context = context;
    this.options = options;
    this.diagnostics = diagnostics;
  }

  public synchronized Map<String, RawVariable> raw() {
    if (variables == null) {
      variables =
          VariableSources.collect(
              context.workingDirectory(),
              context.environment(),
              context.placing() instanceof Placing placing
                  ? Stream.concat(placing.variables().stream(), options.variables().stream())
                      .toList()
                  : options.variables(),
              diagnostics);
      diagnostics.throwIfErrors();
    }
    return variables;
  }

  /**
   * Whether a variable was set on the command line, rather than by a source that every run reads.
   */
  public boolean isExplicit(String name) {
    return switch (raw().get(name)) {
      case RawVariable.Text text -> text.source() == RawVariable.Source.ARGUMENT;
      case RawVariable.Written written ->
          options
              .variables()
              .contains(new VariableArgument.File(written.expression().range().file().name()));
      case null -> false;
    };
  }

  /** The root variables that were set, after asking for the missing ones if that is allowed. */
  public NameMap<InputValue> inputs(ModuleConfig root, boolean ask) {
    if (ask) {
      RootVariables.missing(root, raw()).forEach(this::askFor);
    }
    // What is set for a whole estate is for the roots that declare it.
    NameMap<InputValue> inputs =
        context.placing() == null
            ? RootVariables.resolve(root, raw(), diagnostics)
            : RootVariables.read(root.variables(), raw(), _ -> true, diagnostics);
    diagnostics.throwIfErrors();
    return inputs;
  }

  /** Asks once at most. One that gets no answer is reported where it is declared or used. */
  synchronized @Nullable RawVariable askFor(Variable variable) {
    if (options.mayAsk() && asked.add(variable.name())) {
      context
          .ask(
              "var." + variable.name(),
              requireNonNullElse(variable.description(), ""),
              variable.marks() != Marks.NONE)
          .ifPresent(answer -> {
            Map<String, RawVariable> given = new HashMap<>(raw());
            given.put(variable.name(), new RawVariable.Text(answer, RawVariable.Source.PROMPT));
            variables = given;
          });
    }
    return raw().get(variable.name());
  }

  /** The variable files that were named, from the root's folder. */
  public List<String> files() {
    return Stream.concat(
            context.placing() instanceof Placing placing
                ? placing.variables().stream()
                : Stream.empty(),
            options.variables().stream())
        .flatMap(each ->
            each instanceof VariableArgument.File(String path) ? Stream.of(path) : Stream.empty())
        .toList();
  }
}
