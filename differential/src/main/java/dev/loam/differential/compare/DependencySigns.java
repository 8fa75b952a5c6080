package dev.loam.differential.compare;

import static dev.loam.differential.compare.Signs.changes;
import static dev.loam.differential.compare.Signs.idOf;
import static dev.loam.differential.compare.Signs.names;
import static dev.loam.differential.compare.Signs.storedFacts;
import static dev.loam.differential.compare.Signs.storedWithId;
import static dev.loam.differential.compare.Signs.withoutKeys;

import dev.loam.differential.compare.Disagreement.Topic;
import dev.loam.differential.run.LibraryJson;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Recognises the differences that come of what loam stores, and makes, of dependencies. */
final class DependencySigns {
  private DependencySigns() {}

  static boolean keepsDependencies(Comparison comparison, Disagreement difference) {
    Topic topic = difference.topic();
    if (topic.aspect() != Aspect.DEPENDENCIES || comparison.loam().apply().status() != 1) {
      return false;
    }
    // The object may have moved, drifted or been deposed, so it is found by its id.
    Map<Topic, String> stored = storedFacts(comparison);
    return Stream.concat(
            Stream.of(topic.subject()).filter(address -> address.matches("(.*\\.)?data\\..*")),
            storedWithId(stored, idOf(comparison.loam(), topic.subject())))
        .map(address -> new Topic(Aspect.DEPENDENCIES, address, topic.field()))
        .map(old -> stored.getOrDefault(old, Disagreement.ABSENT))
        .anyMatch(
            old -> old.equals(difference.loam()) || follows(comparison, old, difference.loam()));
  }

  /** Whether it is the old list, and the targets of moves whose sources are in that. */
  private static boolean follows(Comparison comparison, String old, String now) {
    String text = String.join("", comparison.step().files().values());
    Set<String> expected = new HashSet<>(names(old));
    Matcher move = Pattern.compile("moved \\{\\s*from = (\\S+)\\s*to = (\\S+)").matcher(text);
    while (move.find()) {
      String from = withoutKeys(move.group(1));
      String to = withoutKeys(move.group(2));
      List.copyOf(expected).stream()
          .filter(name -> ("." + name + ".").contains("." + from + "."))
          .forEach(name -> expected.add(name.replace(from, to)));
    }
    return expected.equals(names(now));
  }

  /** Whether the object's planned update turned out to change nothing. */
  static boolean updatesInVain(Comparison comparison, Topic topic) {
    return comparison.peer().apply().status() == 0
        && !OperationSpans.of(comparison.peer().apply())
            .containsKey(OperationSpans.change(topic.subject()))
        && OutcomeTable.of(comparison.peer())
            .getOrDefault(new Topic(Aspect.CHANGES, topic.subject(), "actions"), "")
            .contains("update");
  }

  /** Whether the peer adds a dependency on a resource that is stored as depending on this one. */
  static boolean storesBothWays(Comparison comparison, Disagreement difference) {
    String subject = difference.topic().subject();
    // The object may have moved, so it is also found by its id.
    String id = Signs.idIn(comparison.loam(), new Topic(Aspect.PRIOR_STATE, subject, "values"));
    List<String> blocks =
        Stream.concat(Stream.of(subject), storedWithId(storedFacts(comparison), id))
            .map(Signs::withoutKeys)
            .toList();
    return List.of("depends_on", "dependencies").contains(difference.topic().field())
        && storedFacts(comparison).entrySet().stream()
            .filter(fact ->
                fact.getKey().aspect() == Aspect.DEPENDENCIES
                    && blocks.stream().anyMatch(names(fact.getValue())::contains))
            .map(fact -> '"' + withoutKeys(fact.getKey().subject()) + '"')
            .anyMatch(reverse ->
                difference.peer().contains(reverse) && !difference.loam().contains(reverse));
  }

  /**
   * Whether the peer alone keeps dependencies on blocks of the root module that now refer to the
   * object, or to its module. Outside the targets, the state does not say so yet.
   */
  static boolean dropsWhatRefersBack(Comparison comparison, Disagreement difference) {
    if (difference.topic().aspect() != Aspect.DEPENDENCIES) {
      return false;
    }
    String subject = withoutKeys(difference.topic().subject()) + ".";
    Set<String> expected = new HashSet<>(names(difference.peer()));
    for (JsonNode block :
        LibraryJson.read(comparison.peer().shown()).at("/configuration/root_module/resources")) {
      if (Stream.concat(
              block.findValues("references").stream(), Stream.of(block.path("depends_on")))
          .flatMap(JsonNode::valueStream)
          .anyMatch(named -> subject.startsWith(withoutKeys(named.asString()) + "."))) {
        expected.remove(block.path("address").asString());
      }
    }
    return expected.equals(names(difference.loam()));
  }

  /**
   * Whether, in a failed apply or as to order, it is about a moved object that others depended on
   * by its old name.
   */
  static boolean followsAMove(Comparison comparison, Disagreement difference) {
    Topic topic = difference.topic();
    boolean failed = comparison.loam().apply().status() == 1 && topic.aspect().needsApply();
    if (!failed && topic.aspect() != Aspect.ORDER) {
      return false;
    }
    String dependencies =
        storedFacts(comparison).entrySet().stream()
            .filter(fact -> fact.getKey().aspect() == Aspect.DEPENDENCIES)
            .map(Map.Entry::getValue)
            .collect(Collectors.joining());
    return changes(comparison.loam())
        .filter(change -> change.has("previous_address"))
        .anyMatch(change -> {
          String before = withoutKeys(change.path("previous_address").asString());
          String now = withoutKeys(change.path("address").asString());
          if (before.equals(now) || !dependencies.contains('"' + before + '"')) {
            return false;
          }
          if (topic.aspect() == Aspect.DEPENDENCIES
              && difference.loam().contains('"' + now + '"')
              && !difference.peer().contains('"' + now + '"')) {
            return true;
          }
          return (change.path("change").path("actions").toString().contains("delete")
                  && topic.aspect() != Aspect.DEPENDENCIES
                  && (" " + topic.subject() + " ")
                      .contains(" " + change.path("address").asString() + " "))
              || isHeldBack(comparison, topic, before, now);
        });
  }

  /** Whether only the peer got to change an object of the moved block, or one that needed it. */
  private static boolean isHeldBack(Comparison comparison, Topic topic, String before, String now) {
    String address = topic.subject().replaceFirst("^change ", "");
    String change = OperationSpans.change(address);
    Topic recorded = new Topic(Aspect.DEPENDENCIES, address, "dependencies");
    return OperationSpans.of(comparison.peer().apply()).containsKey(change)
        && !OperationSpans.of(comparison.loam().apply()).containsKey(change)
        && (withoutKeys(address).equals(now)
            || names(storedFacts(comparison).getOrDefault(recorded, "")).contains(before));
  }

  /** Whether the object that the peer deletes later is stored as depending on the other. */
  static boolean isRecordedInReverse(Comparison comparison, Topic topic) {
    Matcher pair =
        Pattern.compile("\\(delete (\\S+) (\\S*)\\) after \\(delete (\\S+) (\\S*)\\).*")
            .matcher(topic.subject());
    if (topic.aspect() != Aspect.ORDER || !pair.matches()) {
      return false;
    }
    Map<Topic, String> stored = storedFacts(comparison);
    List<String> earlier =
        Stream.concat(Stream.of(pair.group(3)), storedWithId(stored, pair.group(4)))
            .map(Signs::withoutKeys)
            .toList();
    return storedWithId(stored, pair.group(2))
        .map(later -> new Topic(Aspect.DEPENDENCIES, later, "dependencies"))
        .flatMap(later -> recordedFrom(stored, stored.getOrDefault(later, "")).stream())
        .anyMatch(earlier::contains);
  }

  /** These dependencies, and those that are stored for them. */
  private static Set<String> recordedFrom(Map<Topic, String> stored, String dependencies) {
    Set<String> direct = names(dependencies);
    Set<String> all = new HashSet<>(direct);
    stored.forEach((topic, list) -> {
      if (topic.aspect() == Aspect.DEPENDENCIES && direct.contains(withoutKeys(topic.subject()))) {
        all.addAll(names(list));
      }
    });
    return all;
  }
}
