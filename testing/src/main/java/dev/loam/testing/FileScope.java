package dev.loam.testing;

import static java.util.Objects.requireNonNull;

import dev.loam.config.tree.TestFile;
import dev.loam.config.tree.TestRun;
import dev.loam.config.tree.Variable;
import dev.loam.config.variables.InputValue;
import dev.loam.config.variables.RawVariable;
import dev.loam.config.variables.RootVariables;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.eval.TypeConstraint;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.hcl.source.Diagnostics;
import dev.loam.hcl.source.Range;
import dev.loam.hcl.source.SourceFile;
import dev.loam.hcl.source.Suggestions;
import dev.loam.hcl.syntax.Attribute;
import dev.loam.hcl.syntax.Expressions;
import dev.loam.hcl.syntax.Traversal;
import dev.loam.model.run.Secrets;
import dev.loam.testing.mock.FileValues;
import dev.loam.values.Marks;
import dev.loam.values.NameMap;
import dev.loam.values.Value;
import dev.loam.values.ValueException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a test file's own expressions see: its variables, and the outputs of the runs that have
 * ended.
 */
final class FileScope implements Scope, FileValues {
  private final TestFile file;
  private final NameMap<Variable> ofRoot;
  private final Map<String, RawVariable> given;
  private final FunctionTable functions;
  private final Secrets secrets;
  private final Map<String, Value> runs = new ConcurrentHashMap<>();
  private final Map<String, InputValue> settled = new HashMap<>();
  private final List<Diagnostic> faults = new CopyOnWriteArrayList<>();

  FileScope(TestFile file, NameMap<Variable> ofRoot, Bench bench) {
    this.ofRoot = ofRoot;
    this.file = file;
    given = bench.variables(file);
    functions = bench.functions();
    secrets = bench.secrets();
  }

  @Override
  public Scope scope() {
    return this;
  }

  @Override
  public <T> T ofFile(Supplier<T> work) {
    try {
      return work.get();
    } catch (DiagnosticException e) {
      faults.addAll(e.diagnostics());
      throw e;
    }
  }

  List<Diagnostic> faults() {
    return faults.stream().distinct().toList();
  }

  /**
   * Whether this is one of the file's own errors, to which the engine may have added an address.
   */
  boolean isFault(Diagnostic diagnostic) {
    return faults.stream().anyMatch(fault -> fault.toString().equals(diagnostic.toString()));
  }

  /** Works out the file's variables that these name, so that a run does not fail half way. */
  void settle(Stream<Traversal> references, Set<String> hidden) {
    Schedule.named("var", references).stream()
        .filter(name -> defines(name) && !hidden.contains(name))
        .forEach(this::variable);
  }

  /**
   * Works out the variables that no run has needed, unless they wait for a run that never ended.
   */
  void settleAll() {
    for (String name :
        Stream.concat(file.declared().keySet().stream(), file.variables().keySet().stream())
            .toList()) {
      try {
        if (!waitsForRun(name, new HashSet<>())) {
          variable(name);
        }
      } catch (DiagnosticException e) {
        faults.addAll(e.diagnostics());
      }
    }
  }

  private boolean waitsForRun(String name, Set<String> seen) {
    if (!seen.add(name) || !(file.variables().get(name) instanceof Attribute written)) {
      return false;
    }
    List<Traversal> references = Expressions.references(written.expression());
    Set<String> named = Schedule.named("run", references.stream());
    return file.runs().stream()
            .map(TestRun::name)
            .anyMatch(run -> named.contains(run) && !runs.containsKey(run))
        || Schedule.named("var", references.stream()).stream()
            .anyMatch(other -> waitsForRun(other, seen));
  }

  void ended(TestRun run, Map<String, Value> outputs) {
    runs.put(run.name(), Value.object(outputs));
  }

  /**
   * The values for a module's variables: the run's, or else the file's, or else those from outside.
   */
  NameMap<InputValue> inputs(Map<String, InputValue> ofRun, NameMap<Variable> declared) {
    Diagnostics found = new Diagnostics();
    Map<String, InputValue> inputs =
        new HashMap<>(
            RootVariables.read(
                declared,
                given,
                variable -> !ofRun.containsKey(variable.name()) && !defines(variable.name()),
                found));
    found.throwIfErrors();
    for (String name : declared.keySet()) {
      InputValue input =
          ofRun.containsKey(name) ? ofRun.get(name) : defines(name) ? variable(name) : null;
      if (input != null) {
        inputs.put(name, known(name, input));
      }
    }
    return NameMap.copyOf(inputs);
  }

  private static InputValue known(String name, InputValue input) {
    if (!input.value().isWhollyKnown()) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Value of var." + name + " is not known",
              "It comes from a run with command = plan, which leaves it open until apply.",
              input.range()));
    }
    return input;
  }

  InputValue evaluate(Attribute attribute) {
    Diagnostics found = new Diagnostics();
    Value value = Evaluator.evaluate(attribute.expression(), this, found);
    found.throwIfErrors();
    return new InputValue(value, "in " + file.name(), attribute.expression().range());
  }

  @Override
  public Binding resolve(Traversal reference) {
    String name = reference.attributeAt(0);
    if (name != null && reference.root().equals("var")) {
      if (variable(name) instanceof InputValue input) {
        return new Binding(input.value(), 1);
      }
      throw refusal(
          "No value for var." + name,
          "Neither the test file's variables block nor the command line sets it."
              + Suggestions.hint(name, file.variables().keySet()),
          reference);
    }
    if (name == null || !reference.root().equals("run")) {
      throw refusal(
          "Not available in a test file",
          "Outside assertions, a test file can refer only to var.NAME and run.NAME.OUTPUT.",
          reference);
    }
    if (runs.get(name) instanceof Value outputs) {
      return new Binding(outputs, 1);
    }
    List<String> names = file.runs().stream().map(TestRun::name).toList();
    throw refusal(
        "No outputs from run \"" + name + "\"",
        names.contains(name)
            ? "Only a run that has ended has outputs."
            : "This file has no such run." + Suggestions.hint(name, names),
        reference);
  }

  private boolean defines(String name) {
    return file.variables().containsKey(name) || file.declared().containsKey(name);
  }

  /** Each is worked out when first needed, since it may wait for a run. They form no cycle. */
  private synchronized @Nullable InputValue variable(String name) {
    if (settled.containsKey(name)) {
      return settled.get(name);
    }
    InputValue input =
        defines(name) ? ofFile(() -> defined(name)) : outside(name, ofRoot.get(name));
    if (input != null) {
      secrets.add(input.value());
      settled.put(name, input);
    }
    return input;
  }

  private InputValue defined(String name) {
    Variable declared = file.declared().get(name);
    if (file.variables().get(name) instanceof Attribute written) {
      InputValue input = known(name, evaluate(written));
      return declared == null ? input : conformed(declared, input);
    }
    return conformed(requireNonNull(declared), outside(name, declared));
  }

  /** Text for a variable that nothing declares is an expression, as in Terraform. */
  private @Nullable InputValue outside(String name, @Nullable Variable declared) {
    Variable variable =
        declared != null
            ? declared
            : new Variable(
                name,
                TypeConstraint.ANY,
                true,
                null,
                null,
                true,
                false,
                false,
                false,
                null,
                List.of(),
                new Range(new SourceFile(file.name(), ""), 0, 0));
    Diagnostics found = new Diagnostics();
    InputValue input =
        RootVariables.read(NameMap.copyOf(Map.of(name, variable)), given, _ -> true, found)
            .get(name);
    found.throwIfErrors();
    return input == null
        ? null
        : new InputValue(input.value().withMarks(variable.marks()), input.origin(), input.range());
  }

  private InputValue conformed(Variable declared, @Nullable InputValue given) {
    InputValue input = given;
    if (input == null || (input.value().isNull() && !declared.nullable())) {
      if (declared.defaultValue() == null) {
        throw new DiagnosticException(
            Diagnostic.error(
                "No value for var." + declared.name(),
                "It has no default. Set it with -var, in a variable file or in a variables block.",
                declared.range()));
      }
      input = new InputValue(declared.defaultValue(), "in " + file.name(), declared.range());
    }
    try {
      return new InputValue(
          declared.type().apply(input.value()).withMarks(declared.marks()),
          input.origin(),
          declared.marks() == Marks.NONE ? input.range() : null);
    } catch (ValueException e) {
      throw new DiagnosticException(
          Diagnostic.error(
              "Invalid value for var." + declared.name(),
              "The value set "
                  + input.origin()
                  + " does not suit its type: "
                  + e.getMessage()
                  + ".",
              declared.range()));
    }
  }

  private static DiagnosticException refusal(String summary, String detail, Traversal reference) {
    return new DiagnosticException(Diagnostic.error(summary, detail, reference.range()));
  }

  @Override
  public String quote(String text) {
    return secrets.mask(text);
  }

  @Override
  public @Nullable Function function(String name) {
    return functions.find(name);
  }

  @Override
  public Collection<String> functionNames() {
    return functions.names();
  }
}
