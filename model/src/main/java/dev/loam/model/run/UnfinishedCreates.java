package dev.loam.model.run;

import dev.loam.hcl.format.Literals;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.address.ResourceAddress;
import dev.loam.model.address.ResourceName;
import dev.loam.model.plan.Action;
import dev.loam.model.plan.Invocation;
import dev.loam.model.plan.Plan;
import dev.loam.model.plan.PlanMode;
import dev.loam.model.plan.ResourceChange;
import dev.loam.model.state.Attempt;
import dev.loam.model.state.State;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The warning about unsettled attempts: what is known of each, and how to settle it. */
public final class UnfinishedCreates {
  private static final int LONGEST_LINE = 160;

  private final List<Attempt> attempts;
  private final Map<ObjectAddress, List<Attempt>> byAddress = new TreeMap<>();
  private final StringBuilder text = new StringBuilder();

  private final List<Diagnostic> actions;

  private UnfinishedCreates(List<Attempt> all, List<Invocation> planned) {
    attempts = all.stream().filter(attempt -> !attempt.isAction()).toList();
    actions = UnfinishedActions.warnings(all, planned);
    attempts.forEach(
        each -> byAddress.computeIfAbsent(each.address(), _ -> new ArrayList<>()).add(each));
  }

  /** Names every attempt that the plan does not settle. Empty if there is none. */
  public static List<Diagnostic> warning(Plan plan) {
    if (plan.unsettled().isEmpty()) {
      return List.of();
    }
    Map<ObjectAddress, ResourceChange> changes = new HashMap<>();
    plan.changes().forEach(change -> changes.put(change.address(), change));
    boolean whole = plan.mode() == PlanMode.NORMAL && plan.complete() && !plan.errored();
    return new UnfinishedCreates(plan.leftUnsettled(), plan.invocations())
        .write(
            plan.prior(),
            address ->
                changes.get(address) instanceof ResourceChange change
                    ? change.action() != Action.DELETE && change.action() != Action.FORGET
                    : !whole,
            address ->
                changes.get(address) instanceof ResourceChange change
                    ? change.previousAddress()
                    : address.instance());
  }

  /** The same, where there is no plan. */
  public static List<Diagnostic> warning(List<Attempt> attempts, State state) {
    return new UnfinishedCreates(attempts, List.of())
        .write(state, _ -> true, ObjectAddress::instance);
  }

  /** Only what is known of each, without advice. */
  public static String account(List<Attempt> attempts) {
    UnfinishedCreates writer = new UnfinishedCreates(attempts, List.of());
    writer.list();
    return writer.text.toString().strip();
  }

  /** {@code stored} says where the state has an object until the plan's moves are applied. */
  private List<Diagnostic> write(
      State state,
      Predicate<ObjectAddress> configured,
      Function<ObjectAddress, InstanceAddress> stored) {
    if (attempts.isEmpty()) {
      return actions;
    }
    list();
    Predicate<ObjectAddress> taken = address -> state.objects().containsKey(address);
    section(
        "If the provider can list such objects, this shows those that the state lacks:",
        byAddress.keySet().stream().filter(configured),
        address -> "\n  loam state find " + Shell.quote(address.instance().toString()));
    section(
        "If an object exists, adopt it with its id:",
        byAddress.keySet().stream().filter(configured.and(taken.negate())),
        this::importBlock);
    section(
        "Another object has taken the address of each of these. If the first exists too, delete it"
            + " by hand. Or keep it instead: move the other aside, which has the next apply destroy"
            + " that one, and adopt the first with its id:",
        byAddress.keySet().stream().filter(configured.and(taken)),
        address ->
            "\n  loam state mv %s %s\n%s"
                .formatted(
                    Shell.quote(stored.apply(address).toString()),
                    Shell.quote(aside(address, state).toString()),
                    importBlock(address)));
    section(
        "These addresses are no longer in the configuration. If an object exists, delete it by hand"
            + " or import it where it now belongs:",
        byAddress.keySet().stream().filter(configured.negate()),
        address -> "\n  " + address);
    section(
        "An import to its address settles one attempt, and applying settles none. For any other,"
            + " once you know that it has left nothing outside the state, drop the record:",
        attempts.stream(),
        attempt ->
            "\n  loam state dismiss "
                + (sharesAddress(attempt) ? "-attempt=" + Shell.quote(attempt.id()) + " " : "")
                + Shell.quote(attempt.address().instance().toString()));
    return Stream.concat(
            Stream.of(
                Diagnostic.warning(
                    attempts.size() == 1
                        ? "An unfinished create may have left an object"
                        : attempts.size() + " unfinished creates may have left objects",
                    text.toString().strip())),
            actions.stream())
        .toList();
  }

  private void list() {
    for (Attempt.Stage stage : List.of(Attempt.Stage.values()).reversed()) {
      section(
          switch (stage) {
            case CREATED ->
                "An earlier run created each of these, and the state does not hold it. Applying"
                    + " could create it twice.";
            case STARTED ->
                "An earlier run started to create each of these, and never learned the result. It"
                    + " may exist although the state does not hold it, so applying could create it"
                    + " twice.";
            case DUE -> "";
            case QUEUED ->
                "Each of these was next in line when a run ended, and may never have been started."
                    + " Only that run's folder knows, and a plan there tells everyone. Until then,"
                    + " assume that it may exist.";
          },
          attempts.stream().filter(attempt -> attempt.stage() == stage),
          this::describe);
    }
  }

  private <T> void section(String heading, Stream<T> items, Function<T, String> lines) {
    String body = items.map(lines).collect(Collectors.joining());
    if (!body.isEmpty()) {
      text.append(heading).append('\n').append(body.stripTrailing()).append("\n\n");
    }
  }

  private boolean sharesAddress(Attempt attempt) {
    return byAddress.getOrDefault(attempt.address(), List.of()).size() > 1;
  }

  private String describe(Attempt attempt) {
    return "\n  "
        + attempt.address().instance()
        + (attempt.stage() == Attempt.Stage.QUEUED ? ", queued " : ", started ")
        + attempt.intent().started().truncatedTo(ChronoUnit.SECONDS)
        + (sharesAddress(attempt) ? " (attempt " + attempt.id() + ")" : "")
        + (attempt.objectId() == null ? "" : ", with id " + Literals.quote(attempt.objectId()))
        + Literals.writeAttributes(attempt.intent().arguments())
            .lines()
            .map(line ->
                "\n    "
                    + (line.codePointCount(0, line.length()) > LONGEST_LINE
                        ? line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE)) + "…"
                        : line))
            .collect(Collectors.joining());
  }

  private String importBlock(ObjectAddress address) {
    String id =
        byAddress.getOrDefault(address, List.of()).stream()
            .map(Attempt::objectId)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("ID");
    return "\n  import {\n    to = %s\n    id = %s\n  }\n"
        .formatted(address.instance(), Literals.quote(id));
  }

  private static InstanceAddress aside(ObjectAddress address, State state) {
    ResourceName name = address.name();
    for (int number = 1; ; number++) {
      InstanceAddress spare =
          new InstanceAddress(
              new ResourceAddress(
                  address.instance().module(),
                  new ResourceName(
                      name.mode(),
                      name.type(),
                      name.name() + "_aside" + (number > 1 ? number : ""))),
              address.instance().key());
      if (!state.objects().containsKey(spare.current())) {
        return spare;
      }
    }
  }
}
