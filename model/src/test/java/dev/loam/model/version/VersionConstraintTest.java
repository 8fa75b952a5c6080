package dev.loam.model.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.hcl.source.DiagnosticException;
import java.util.List;
import org.junit.jupiter.api.Test;

class VersionConstraintTest {
  private static final List<String> VERSIONS =
      List.of(
          "2.9.0", "3.0.0", "3.1.0", "3.1.4", "3.2.0-beta.2", "3.2.0-beta.10", "3.3.0", "4.0.0");

  private static List<String> allowed(String constraint) {
    return VERSIONS.stream()
        .filter(version -> VersionConstraint.parse(constraint).allows(Version.parse(version)))
        .toList();
  }

  @Test
  void choosesVersions() {
    assertThat(allowed("~> 3.1")).containsExactly("3.1.0", "3.1.4", "3.3.0");
    assertThat(allowed("~>3.1.0")).containsExactly("3.1.0", "3.1.4");
    assertThat(allowed("> 3, != 3.1.4 ,<4")).containsExactly("3.1.0", "3.3.0");
    assertThat(allowed("3.1")).containsExactly("3.1.0");
  }

  @Test
  void aPrereleaseMustBeNamedExactly() {
    assertThat(allowed(">= 3.2.0-beta.2")).containsExactly("3.3.0", "4.0.0");
    assertThat(allowed("> 3.0, = 3.2.0-beta.10")).containsExactly("3.2.0-beta.10");
  }

  @Test
  void aMajorAloneBoundsOnlyProviders() {
    assertThat(allowed("~> 3")).containsExactly("3.0.0", "3.1.0", "3.1.4", "3.3.0");
    assertThat(VersionConstraint.parse("~> 3").allowsModule(Version.parse("4.0.0"))).isTrue();
  }

  @Test
  void ordersVersions() {
    assertThat(VERSIONS.reversed().stream().map(Version::parse).sorted().map(Version::toString))
        .isEqualTo(VERSIONS);
  }

  @Test
  void printsAsALockFileDoes() {
    assertThat(VersionConstraint.parseAll(List.of("<4, ~> 3", ">=3.0, = 3.1", ">= 3.0.0")))
        .hasToString(">= 3.0.0, ~> 3.0, 3.1.0, < 4.0.0");
  }

  @Test
  void refusesOtherText() {
    for (String text : List.of("newest", "^1.0", "=> 1", ">= 1 < 2", "1.x", "1,")) {
      assertThatThrownBy(() -> VersionConstraint.parse(text))
          .as(text)
          .isInstanceOf(DiagnosticException.class);
    }
  }
}
