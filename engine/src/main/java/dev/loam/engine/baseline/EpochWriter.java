package dev.loam.engine.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loam.config.graph.Edge;
import dev.loam.config.graph.Node;
import dev.loam.config.tree.Configuration;
import dev.loam.config.tree.ModuleCall;
import dev.loam.config.tree.ModuleConfig;
import dev.loam.config.tree.ProviderBlock;
import dev.loam.config.tree.Resource;
import dev.loam.config.variables.InputValue;
import dev.loam.engine.eval.Frame;
import dev.loam.engine.eval.Instances;
import dev.loam.engine.eval.Upstreams;
import dev.loam.hcl.eval.Scope;
import dev.loam.hcl.syntax.Expression;
import dev.loam.model.address.ConfigResource;
import dev.loam.model.address.ModulePath;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceMode;
import dev.loam.model.plan.Action;
import dev.loam.model.state.Baseline;
import dev.loam.values.MarkedPath;
import dev.loam.values.Marks;
import dev.loam.values.StringValue;
import dev.loam.values.Value;
import dev.loam.values.ValuePath;
import dev.loam.values.Values;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Digests what one apply was made from: the text, and the values that came into it or lay between.
 */
final class EpochWriter {
  private final Baselines.Ending ending;
  private final Configuration configuration;
  private final Salted salted;
  private final BlockTexts blocks;
  private final Withholding withheld;
  private final TextPrints texts;
  private final ValuePrints values;
  private final FileSurvey files;
  private final Map<Long, Long> table = new HashMap<>();

  EpochWriter(Baselines.Ending ending, Salted salted) {
    this.ending = ending;
    this.salted = salted;
    configuration = ending.configuration();
    blocks = new BlockTexts(configuration, ending.schemas());
    withheld = new Withholding(configuration, ending.graph(), blocks, ending.hiddenVariables());
    Predicate<String> copy = text -> !ending.secrets().mask(text).equals(text);
    texts =
        new TextPrints(
            salted,
            blocks.trees(),
            expression ->
                switch (expression) {
                  case Expression.Literal(StringValue(String text), _) ->
                      withheld.covers(expression) || copy.test(text);
                  case Expression.Literal _ -> withheld.covers(expression);
                  default ->
                      withheld.covers(expression) && blocks.trees().items(expression) != null;
                });
    values = new ValuePrints(salted, copy);
    files = new FileSurvey(blocks.trees(), withheld);
  }

  Baseline.Epoch write(Set<ObjectAddress> members, boolean complete) {
    configuration.modules().values().forEach(this::texts);
    rootVariables();
    between(ending.applied().scope().frame());
    objects();
    files.contents().forEach((name, content) -> value(name, content, SecretParts.NONE));
    files
        .renderings()
        .forEach((call, result) -> {
          long arguments = values.of(Value.tuple(call.arguments()), SecretParts.NONE);
          if (!Salted.holdsSecret(arguments)) {
            table.put(salted.part(arguments, call.function()), values.of(result, SecretParts.NONE));
          }
        });
    ending
        .footing()
        .folders()
        .forEach(
            (name, folder) -> value(FactNames.folder(name), Value.of(folder), SecretParts.NONE));
    members.forEach(address -> table.put(salted.of(FactNames.member(address)), 0L));
    if (complete) {
      ending
          .state()
          .outputs()
          .forEach((name, output) -> {
            Node node = new Node.Result(ModulePath.ROOT, name);
            value(
                FactNames.member(node),
                output.sensitive() || withheld.isDerived(node) ? Value.DYNAMIC : output.value(),
                SecretParts.NONE);
          });
    }
    return new Baseline.Epoch(
        complete, ending.footing().versions(), Collections.unmodifiableMap(table));
  }

  private void texts(ModuleConfig module) {
    ModulePath path = module.path();
    value(FactNames.directory(path), Value.of(module.directory()), SecretParts.NONE);
    module
        .locals()
        .forEach((name, local) ->
            text(FactNames.text(new Node.LocalValue(path, name)), local.expression()));
    module
        .outputs()
        .forEach(
            (name, output) -> text(FactNames.text(new Node.Result(path, name)), blocks.of(output)));
    module
        .variables()
        .forEach((name, variable) -> {
          Node.Input node = new Node.Input(path, name);
          value(
              FactNames.fallback(node),
              requireNonNullElse(variable.defaultValue(), Value.NULL).withMarks(variable.marks()),
              withheld.parts(node));
        });
    for (ProviderBlock block : module.providers()) {
      if (block.hasSettings()) {
        text(FactNames.text(block.address()), blocks.of(block));
      }
    }
    if (!path.isRoot()) {
      ModuleCall call = configuration.call(path);
      text(FactNames.text(path.qualify("")), blocks.of(path));
      text(FactNames.repetition(path.qualify("")), blocks.of(call.repetition(), call.range()));
    }
    for (Resource block : stored(module)) {
      ConfigResource address = new ConfigResource(path, block.name());
      text(FactNames.text(address), blocks.of(block));
      text(FactNames.repetition(address), blocks.of(block.repetition(), block.range()));
      value(FactNames.ignored(address), BlockTexts.ignored(block), SecretParts.NONE);
      value(FactNames.provider(address), Value.of(block.provider().toString()), SecretParts.NONE);
    }
  }

  private static List<Resource> stored(ModuleConfig module) {
    return module.resources().values().stream()
        .filter(block -> block.name().isManaged() || block.name().mode() == ResourceMode.DATA)
        .toList();
  }

  /** From the inputs, since a targeted apply works out only the variables that it needs. */
  private void rootVariables() {
    configuration
        .root()
        .variables()
        .forEach((name, variable) -> {
          Node.Input node = new Node.Input(ModulePath.ROOT, name);
          Value given =
              ending.inputs().get(name) instanceof InputValue input ? input.value() : null;
          value(
              FactNames.value(node),
              requireNonNullElse(variable.settle(given), Value.DYNAMIC),
              withheld.parts(node));
          boolean secret = variable.marks() != Marks.NONE || !withheld.parts(node).isEmpty();
          table.put(
              salted.of(FactNames.given(node)),
              secret
                  ? Salted.SECRET
                  : values.of(
                      requireNonNullElse(
                          given, requireNonNullElse(variable.defaultValue(), Value.NULL)),
                      SecretParts.NONE));
        });
  }

  /** The named values tell which changes came to nothing on their way. */
  private void between(Frame frame) {
    ModuleConfig module = configuration.module(frame.address().path());
    ModulePath path = module.path();
    Supplier<List<Scope>> here = () -> List.of(frame.scope());
    module
        .locals()
        .forEach((name, local) -> {
          named(frame, new Node.LocalValue(path, name), "local." + name, frame.local(name));
          files.visit(new Node.LocalValue(path, name), local.expression(), here);
        });
    module
        .outputs()
        .forEach((name, output) -> {
          named(
              frame,
              new Node.Result(path, name),
              "output." + name,
              path.isRoot() ? null : frame.output(name));
          files.visit(new Node.Result(path, name), blocks.of(output), here);
        });
    if (!path.isRoot()) {
      module
          .variables()
          .forEach((name, _) -> {
            named(frame, new Node.Input(path, name), "var." + name, frame.variable(name));
            if (requireNonNull(blocks.trees().items(blocks.of(path))).get(name)
                instanceof Expression argument) {
              files.visit(new Node.Input(path, name), argument, () -> List.of(frame.callerScope()));
            }
          });
    }
    module
        .calls()
        .forEach((name, call) ->
            call.repetition()
                .expressions()
                .forEach(
                    expression -> files.visit(new Node.Call(path.child(name)), expression, here)));
    for (ProviderBlock block : module.providers()) {
      if (block.hasSettings()) {
        files.visit(new Node.ProviderSetup(block.address()), blocks.of(block), here);
      }
    }
    for (Resource block : module.resources().values()) {
      Node node = new Node.Block(new ConfigResource(path, block.name()));
      block.repetition().expressions().forEach(expression -> files.visit(node, expression, here));
      files.visit(
          node,
          blocks.of(block),
          () ->
              frame.resource(block.name()) instanceof Instances instances
                  ? instances.expansion().keys().stream()
                      .<Scope>map(key -> frame.scope(key, instances.expansion().eachValue(key)))
                      .toList()
                  : here.get());
    }
    frame.children().forEach(this::between);
  }

  private void named(Frame frame, Node node, String name, @Nullable Value value) {
    if (value != null && !withheld.isDerived(node) && !ending.veiled()) {
      value(FactNames.value(frame.address().qualify(name)), value, withheld.parts(node));
    }
  }

  /** Those that something refers to, since a reader may be left behind when they change. */
  private void objects() {
    Set<Node> read = new HashSet<>();
    for (Node node : ending.graph().nodes()) {
      ending.graph().edges(node).stream()
          .filter(edge -> edge.kind() == Edge.Kind.REFERENCE)
          .forEach(edge -> read.add(edge.target()));
    }
    Map<ObjectAddress, Value> decoded = new HashMap<>();
    ending.plan().changes().stream()
        .filter(change -> change.action() == Action.NO_OP && !ending.veiled())
        .forEach(change -> decoded.put(change.address(), change.after()));
    ending
        .state()
        .objects()
        .forEach((address, object) -> {
          Node node = new Node.Block(address.resource().config());
          if (address.isCurrent() && read.contains(node)) {
            Value value =
                decoded.get(address) instanceof Value known
                    ? known
                    : Baselines.decode(address, object, ending.schemas());
            value(
                FactNames.value(address),
                Upstreams.isLink(address.name())
                    ? Values.mark(
                        value,
                        List.of(
                            new MarkedPath(ValuePath.ROOT.attribute("config"), Marks.SENSITIVE)))
                    : value,
                withheld.parts(node));
          }
        });
  }

  private void text(String name, Expression expression) {
    table.put(salted.of(name), texts.write(expression, table));
  }

  private void value(String name, Value value, SecretParts secret) {
    table.put(salted.of(name), values.write(value, secret, table));
  }
}
