package dev.loam.install.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.model.address.ProviderSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CliSettingsTest {
  @TempDir Path home;

  @Test
  void readsTheOlderDialectAndJsonAlike() throws IOException {
    CliSettings written =
        read(
            """
            \uFEFF// A comment.\r
            credentials "A.test:443" { token = "t" } /* Another. */
            provider_installation {
              dev_overrides { "acme/a" = "/a", "acme/b" = "/b" }
              direct { exclude = ["acme/*",] }
            }
            """);
    assertThat(
            written.devOverride(ProviderSource.parse("acme/b", ProviderSource.OPENTOFU_REGISTRY)))
        .isEqualTo("/b");
    assertThat(
            written
                .methods()
                .getFirst()
                .serves(ProviderSource.parse("acme/c", ProviderSource.TERRAFORM_REGISTRY)))
        .isFalse();
    assertThat(written.methods().getFirst().serves(ProviderSource.parse("acme/c", "other.test")))
        .isTrue();
    assertThat(
            read(
                """
                {"credentials": {"a.test": {"token": "t"}},
                 "provider_installation": [{"dev_overrides": {"acme/a": "/a", "acme/b": "/b"}}, {"direct": [{"exclude": ["acme/*"]}]}]}
                """))
        .isEqualTo(written);
  }

  @Test
  void namesTheLineOfAMistakeWithoutQuotingIt() {
    assertThatThrownBy(() -> read("\ncredentials \"a.test\" { token = \"hush }\n"))
        .hasMessageContaining("line 2")
        .hasMessageNotContaining("hush");
    assertThatThrownBy(() -> read("a = " + "[".repeat(100_000))).hasMessageContaining("too deeply");
    assertThatThrownBy(() -> read("provider_installation { direct { include = [\"*/a/b\"] } }"))
        .hasMessageContaining("must have the form");
  }

  @Test
  void readsOpenTofusFolderUnlessThereIsOneOfTerraforms() throws IOException {
    Path folder = Files.createDirectories(home.resolve("xdg/opentofu"));
    Files.writeString(folder.resolve("tofurc"), "plugin_cache_dir = \"/tofu\"");
    Files.writeString(folder.resolve("more.tfrc"), "credentials \"a.test\" { token = \"t\" }");
    Map<String, String> environment =
        Map.of("HOME", home.toString(), "XDG_CONFIG_HOME", home.resolve("xdg").toString());
    assertThat(CliSettings.read(home, environment).pluginCache()).isEqualTo("/tofu");
    assertThat(CliSettings.read(home, environment).tokens()).containsOnlyKeys("a.test");

    Files.writeString(home.resolve(".terraformrc"), "plugin_cache_dir = \"/terraform\"");
    Files.createDirectory(home.resolve(".terraform.d"));
    assertThat(CliSettings.read(home, environment).pluginCache()).isEqualTo("/terraform");
    assertThat(CliSettings.read(home, environment).tokens()).isEmpty();
  }

  private CliSettings read(String text) throws IOException {
    Files.writeString(home.resolve(".tofurc"), text);
    return CliSettings.read(home, Map.of("HOME", home.toString()));
  }
}
