package dev.loam.install.module;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ModuleSourceTest {
  @Test
  void spellsEachKindOfAddressInItsNormalForm() {
    """
    ./a/../b/ ./b
    .\\a\\b ./a/b
    ../ ../
    acme/net/aws registry.test/acme/net/aws
    Other.Test/acme/net/aws//a/./b other.test/acme/net/aws//a/b
    github.com/acme/net git::https://github.com/acme/net.git
    github.com/acme/net/aws git::https://github.com/acme/net.git//aws
    github.com/acme/net.git//a?ref=v1 git::https://github.com/acme/net.git//a?ref=v1
    bitbucket.org/acme/net git::https://bitbucket.org/acme/net.git
    git@host.test:acme/net.git//a?ref=b/c git::ssh://git@host.test/acme/net.git//a?ref=b/c
    git::deploy@host.test:net.git git::ssh://deploy@host.test/net.git
    https://host.test/a.zip//b?next=https://c//d https://host.test/a.zip//b?next=https://c//d
    /srv/modules//a file:///srv/modules//a
    """
        .lines()
        .map(line -> line.split(" ", 2))
        .forEach(pair -> {
          ModuleSource source = ModuleSource.parse(pair[0], "registry.test");
          assertThat(source)
              .hasToString(pair[1])
              .isEqualTo(ModuleSource.parse(pair[1], "registry.test"));
        });
  }

  @Test
  void refusesWhatIsNoAddress() {
    for (String text :
        List.of(
            "modules/net",
            "git::--version",
            "git::ext::true",
            "acme/net/aws//../x",
            "https://a.test/\nb")) {
      assertThatThrownBy(() -> ModuleSource.parse(text, "registry.test"))
          .as(text)
          .hasMessageContaining("Invalid module source");
    }
  }
}
