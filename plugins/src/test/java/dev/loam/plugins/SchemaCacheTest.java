package dev.loam.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.model.run.Log;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaCacheTest {
  @TempDir Path folder;

  private String key(String variable, String value) {
    return new SchemaCache(folder, Map.of(variable, value), Log.OFF).key(folder);
  }

  @Test
  void onlyVariablesThatAProviderMayReadChangeTheKey() {
    String plain = key("UNSET", "");
    assertThat(List.of("TERM", "TERM_PROGRAM", "SSH_TTY", "TF_INPUT", "TF_VAR_a", "_"))
        .allMatch(name -> key(name, "x").equals(plain));
    assertThat(List.of("TERRAFORM_CLOUD_TOKEN", "SSH_PRIVATE_KEY", "TF_INFRA_URL", "_TOKEN"))
        .noneMatch(name -> key(name, "x").equals(plain));
    assertThat(key("TOKEN", "hazelnut"))
        .isEqualTo(key("TOKEN", "other"))
        .isNotEqualTo(key("TOKEN", "false"))
        .doesNotContain("hazelnut");
  }
}
