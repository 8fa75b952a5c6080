package dev.loam.engine.explain;

import dev.loam.config.tree.ProviderRequirement;
import dev.loam.engine.baseline.FileCall;
import dev.loam.engine.baseline.KeyPaths;
import dev.loam.engine.baseline.Past.Depth;
import dev.loam.engine.baseline.Past.Verdict;
import dev.loam.engine.baseline.Past.Was;
import dev.loam.engine.baseline.SyntaxTrees;
import dev.loam.hcl.eval.Evaluator;
import dev.loam.hcl.syntax.Expression;
import dev.loam.hcl.syntax.FunctionCall;
import dev.loam.model.address.ModulePath;
import dev.loam.model.explain.Explanation.Kind;
import dev.loam.model.explain.Explanation.Root;
import dev.loam.values.MappingValue;
import dev.loam.values.SetValue;
import dev.loam.values.Type;
import dev.loam.values.Value;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/**
 * Follows a value through a function: into the arguments that it used, and to what it read besides.
 */
record CallTracer(Tracer tracer) {
  private static final Set<String> EVER_NEW =
      Set.of("timestamp", "plantimestamp", "uuid", "bcrypt");

  private static final String EVER_NEW_END = "(), which gives a new value in every run";

  static boolean isUnknownUntilApply(Root root) {
    return root.kind() == Kind.FUNCTION
        && root.text().endsWith(EVER_NEW_END)
        && !root.text().startsWith("plantimestamp");
  }

  void follow(
      EvaluationSite site, FunctionCall call, IntFunction<Was> parts, Demand demand, Leads found) {
    if (call.expandsLast()
        || call.arguments().isEmpty()
        || !select(site, call, parts, demand, found)) {
      found.addAll(
          site.whole(
              call,
              () -> {
                Leads all = new Leads();
                outside(site, call, all);
                tracer.wholly(site, call.arguments(), parts, 0, all);
                return all;
              }));
    }
  }

  /**
   * False for a function of which any part of the result may come from any part of the arguments.
   */
  private boolean select(
      EvaluationSite site, FunctionCall call, IntFunction<Was> parts, Demand demand, Leads found) {
    List<Expression> arguments = call.arguments();
    BiConsumer<Integer, Demand> into =
        (position, wanted) ->
            tracer.follow(site, arguments.get(position), parts.apply(position), wanted, found);
    switch (SyntaxTrees.name(call)) {
      case "sensitive", "nonsensitive", "tomap" -> into.accept(0, demand);
      case "tolist" ->
          into.accept(
              0,
              site.value(arguments.getFirst()).unmarked() instanceof SetValue
                  ? Demand.WHOLE
                  : demand);
      case "length", "keys" ->
          into.accept(
              0,
              site.value(arguments.getFirst()).type() instanceof Type.Primitive
                  ? Demand.WHOLE
                  : Demand.KEYS);
      case "merge" -> merge(site, arguments, demand, into);
      case "try", "coalesce" -> {
        boolean trying = SyntaxTrees.name(call).equals("try");
        for (int i = 0; i < arguments.size(); i++) {
          Value value = Evaluator.attempt(arguments.get(i), site.scope);
          boolean chosen =
              value != null
                  && (trying
                      ? value.isWhollyKnown()
                      : value.isKnown()
                          && !value.isNull()
                          && !value.unmarked().equals(Value.of("")));
          into.accept(i, chosen ? demand : Demand.WHOLE);
          if (chosen) {
            break;
          }
        }
      }
      case "lookup", "element" -> {
        if (arguments.size() < 2 || !(site.key(arguments.get(1)) instanceof String key)) {
          return false;
        }
        Value present = KeyPaths.child(site.value(arguments.getFirst()), key);
        if (present == null && arguments.size() == 2) {
          return false;
        }
        into.accept(1, Demand.WHOLE);
        into.accept(0, demand.under(List.of(key)));
        if (arguments.size() > 2 && (present == null || !present.isKnown())) {
          into.accept(2, demand);
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Each key comes from the last argument that has it. */
  private static void merge(
      EvaluationSite site,
      List<Expression> arguments,
      Demand demand,
      BiConsumer<Integer, Demand> into) {
    Set<String> taken = new HashSet<>();
    for (int i = arguments.size() - 1; i >= 0; i--) {
      Value argument = site.value(arguments.get(i));
      if (demand.first() instanceof String key) {
        Value part = KeyPaths.child(argument, key);
        into.accept(i, part == null ? Demand.presence(key) : demand);
        if (part != null && argument.isKnown()) {
          return;
        }
      } else if (demand.depth() == Depth.VALUE
          && argument instanceof MappingValue mapping
          && !Collections.disjoint(taken, mapping.entries().keySet())) {
        into.accept(i, Demand.KEYS);
        for (String key : mapping.entries().keySet()) {
          if (taken.add(key)) {
            into.accept(i, Demand.WHOLE.under(List.of(key)));
          }
        }
      } else {
        into.accept(i, demand);
        taken.addAll(
            argument instanceof MappingValue mapping ? mapping.entries().keySet() : Set.of());
      }
    }
  }

  private void outside(EvaluationSite site, FunctionCall call, Leads found) {
    String name = SyntaxTrees.name(call);
    if (EVER_NEW.contains(name)) {
      found.add(Answer.root(Kind.FUNCTION, name + EVER_NEW_END, call.range()));
    } else if (FileCall.reads(name)) {
      file(site, call, found);
    } else if (name.equals("abspath") || name.equals("pathexpand")) {
      String path = call.arguments().isEmpty() ? null : site.key(call.arguments().getFirst());
      if (path == null || (name.equals("abspath") ? !path.startsWith("/") : path.startsWith("~"))) {
        tracer.names.folder(name, call.range(), found);
      }
    } else if (name.startsWith("provider::")
        && site.module.module().requirements().get(name.split("::", -1)[1])
            instanceof ProviderRequirement provider
        && tracer.providers.upgrade(provider.source()) instanceof Root upgrade) {
      found.add(Verdict.UNRECORDED, upgrade);
    }
  }

  private void file(EvaluationSite site, FunctionCall written, Leads found) {
    FileCall call =
        new FileCall(
            SyntaxTrees.name(written), written.arguments().stream().map(site::value).toList());
    String path = call.path();
    ModulePath module = site.module.address().path();
    String shown =
        path == null
            ? "that " + call.function() + "() reads"
            : tracer.index.secrets.mask(path.replaceFirst("^\\./", ""));
    Root root =
        tracer.within(
            module,
            new Root(
                Kind.FILE,
                switch (call.function()) {
                  case "fileset" ->
                      "a change in which files match "
                          + (path == null ? "the pattern of fileset()" : shown);
                  case "fileexists" -> "the coming or going of the file " + shown;
                  default -> "a change to the file " + shown;
                },
                written.range()));
    if (path == null
        || written.expandsLast()
        || !(Evaluator.attempt(written, site.scope) instanceof Value result)) {
      found.add(
          path == null
                  && tracer.past.isKnown()
                  && call.arguments().stream().anyMatch(Value::containsMarks)
              ? Verdict.SECRET
              : Verdict.UNRECORDED,
          root);
      return;
    }
    Verdict verdict = tracer.past.compare(call.fact(), call.content(site.scope));
    found.add(verdict, root);
    if (!result.isWhollyKnown() && Value.tuple(call.arguments()).isWhollyKnown()) {
      found.add(
          Verdict.SECRET,
          new Root(
              Kind.FUNCTION,
              "a function in the template " + shown + " that is not known until apply",
              written.range()));
    } else if (verdict == Verdict.SAME
        && call.mayReadOthers()
        && tracer.past.compare(call, result) == Verdict.CHANGED) {
      found.add(
          Verdict.CHANGED,
          tracer.within(
              module,
              new Root(
                  Kind.FILE,
                  "a change to a file that the template " + shown + " reads",
                  written.range())));
    }
  }
}
