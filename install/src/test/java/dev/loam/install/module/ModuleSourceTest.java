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
    git@host.test:acme/net.git//a?ref=b/c&depth=1 git::ssh://git@host.test/acme/net.git//a?depth=1&ref=b%2Fc
    git@host.test:v3/A%20B/(é)+~ git::ssh://git@host.test/v3/A%2520B/%28%C3%A9%29+~
    git::alias:acme/net.git//a?ref=v1 git::alias:acme/net.git//a?ref=v1
    git::helper::region://me@net//a git::helper::region://me@net//a
    box.s3.amazonaws.com/a/net.zip s3::https://s3.amazonaws.com/box/a/net.zip
    box.s3.eu-west-1.amazonaws.com/net?version=1 s3::https://s3.eu-west-1.amazonaws.com/box/net?version=1
    s3-eu-west-1.amazonaws.com/box/net s3::https://s3-eu-west-1.amazonaws.com/box/net
    www.googleapis.com/storage/v1/box/net.zip//a gcs::https://www.googleapis.com/storage/v1/box/net.zip//a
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
