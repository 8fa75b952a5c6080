package dev.loam.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.values.convert.Conversions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValuesTest {
  private static final Value SECRET = Value.of("secret").withMarks(Marks.SENSITIVE);
  private static final Value UNKNOWN = Value.unknown(Type.STRING);
  private static final Value NESTED =
      Value.object(
          Map.of(
              "a",
              Value.map(Type.STRING, Map.of("k", SECRET)),
              "b",
              Value.tuple(List.of(UNKNOWN)).withMarks(Marks.EPHEMERAL)));

  @Test
  void namesAreNormalisedAndInCodePointOrder() {
    NameMap<Integer> names =
        NameMap.<Integer>builder()
            .put("😀", 1)
            .put("\uffff", 2)
            .put("e\u0301", 3)
            .put("\u00e9", 4)
            .build();
    assertThat(names)
        .containsExactly(Map.entry("\u00e9", 4), Map.entry("\uffff", 2), Map.entry("😀", 1));
  }

  @Test
  void setsOrderTheirMembersAndTakeTheirMarks() {
    Value set =
        Value.set(
            Type.STRING,
            List.of(
                Value.nullOf(Type.STRING),
                UNKNOWN,
                SECRET,
                UNKNOWN,
                Value.of("a"),
                Value.of("secret")));
    assertThat(set.marks()).isEqualTo(Marks.SENSITIVE);
    assertThat(set.elements())
        .containsExactly(
            Value.of("a"), Value.of("secret"), UNKNOWN, UNKNOWN, Value.nullOf(Type.STRING));
  }

  @Test
  void marksComeOffAndGoBackByPath() {
    List<MarkedPath> paths = new ArrayList<>(Values.markedPaths(NESTED));
    assertThat(paths)
        .map(marked -> marked.path() + " " + marked.marks())
        .containsExactly(".a[\"k\"] SENSITIVE", ".b EPHEMERAL");
    paths.add(new MarkedPath(ValuePath.ROOT.attribute("absent").index(0), Marks.BOTH));
    assertThat(NESTED.unmarkedDeep().containsMarks()).isFalse();
    assertThat(Values.mark(NESTED.unmarkedDeep(), paths)).isEqualTo(NESTED);
    assertThat(NESTED.toString()).doesNotContain("secret");
  }

  @Test
  void pathsFindPartsWithTheMarksAroundThem() {
    ValuePath path = ValuePath.ROOT.attribute("b").index(0);
    assertThat(path.find(NESTED)).isEqualTo(UNKNOWN.withMarks(Marks.EPHEMERAL));
    assertThat(path.find(Values.unknownAsNull(NESTED)))
        .isEqualTo(Value.nullOf(Type.STRING).withMarks(Marks.EPHEMERAL));
    assertThat(path.index(0).find(NESTED)).isNull();
  }

  @Test
  void transformWorksFromTheLeavesUp() {
    List<String> visited = new ArrayList<>();
    Value same =
        Values.transform(
            NESTED,
            (path, value) -> {
              visited.add(path.toString());
              return value;
            });
    assertThat(visited).containsExactly(".a[\"k\"]", ".a", ".b[0]", ".b", "");
    assertThat(same).isEqualTo(NESTED);
  }

  @Test
  void refinementsDecideEquality() {
    Value url = Value.unknown(Type.STRING, Refinement.NOT_NULL.withPrefix("https://e"));
    assertThat(Refinement.of(url).prefix()).isEqualTo("https://");
    assertThat(Values.equal(url, Value.NULL)).isEqualTo(Value.FALSE);
    assertThat(Values.equal(url, SECRET)).isEqualTo(Value.FALSE.withMarks(Marks.SENSITIVE));
    assertThat(Values.equal(url, Value.of("https://é")).isKnown()).isFalse();
  }

  @Test
  void conversionErrorsSayWhereButHideSecrets() {
    Type numbers = Type.map(Type.list(Type.NUMBER));
    Value given = Value.object(Map.of("key", Value.tuple(List.of(Value.of(1), SECRET))));
    assertThatThrownBy(() -> Conversions.convert(given, numbers))
        .isInstanceOfSatisfying(
            ValueException.class,
            failure ->
                assertThat(failure.describe())
                    .startsWith("at .key[1], expected a number")
                    .doesNotContain("secret"));
    assertThatThrownBy(
            () -> Conversions.convert(given.withMarks(Marks.SENSITIVE), Type.map(Type.NUMBER)))
        .isInstanceOfSatisfying(
            ValueException.class, failure -> assertThat(failure.describe()).doesNotContain("key"));
  }
}
