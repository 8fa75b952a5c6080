package dev.loam.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.install.lock.PackageHashes;
import dev.loam.install.module.Manifest;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ModuleRegistryTest extends RegistryFixture {
  @Test
  void installsModulesWhereTerraformDoesAndKeepsThemUntilAnUpgrade() throws Exception {
    for (String version : List.of("1.2.0", "1.10.0", "2.0.0", "3.0.0-beta")) {
      registry.releaseModule(version);
    }
    String calls =
        """
        module "newest" { source = "HOST/acme/part/any" }
        module "inner" { source = "HOST/acme/part/any//inner" }
        module "capped" {
          source  = "HOST/acme/part/any"
          version = "~> 1.2"
        }
        module "beta" {
          source  = "HOST/acme/part/any"
          version = "3.0.0-beta"
        }
        output "all" { value = join(" ", [module.newest.word, module.inner.word, module.capped.word, module.beta.word]) }
        """
            .replace("HOST", registry.host);
    sandbox.write("main.tf", calls).loam("init");
    assertThat(applied()).contains("2.0.0 inner 1.10.0 3.0.0-beta");
    assertThat(registry.requests).containsOnlyOnce("/files/part-2.0.0.zip");

    Sandbox peer = peer().write("main.tf", calls);
    peer.shell("terraform init", "").expect(0);
    assertThat(Manifest.read(sandbox.folder.resolve(".terraform")))
        .isEqualTo(Manifest.read(peer.folder.resolve(".terraform")));
    sandbox.shell("terraform plan -detailed-exitcode", "").expect(0);

    registry.releaseModule("1.11.0");
    sandbox.loam("init");
    assertThat(applied()).contains("1.10.0");
    sandbox.loam("get", "-update");
    assertThat(applied()).contains("1.11.0");
    sandbox.write("main.tf", calls.replace("~> 1.2", "> 5"));
    assertThat(failure("plan")).contains("Module version has changed");
    assertThat(failure("init")).contains("matches \"> 5\"", "main.tf line 3");
  }

  @Test
  void followsHeadersAndMetaTagsToArchives() throws Exception {
    byte[] zip = LoopbackRegistry.zip(Map.of("deep/main.tf", LoopbackRegistry.output("found")));
    registry.serve("/blob", zip);
    registry.header("/header", 200, "X-Terraform-Get", "./page");
    registry.json(
        "/page",
        "<html><head><meta content='/blob//deep?x=1&amp;archive=zip'"
            + " name='terraform-get'></head></html>");
    call("/header").loam("init");
    assertThat(applied()).contains("found");

    call("/blob//*?archive=zip&checksum=sha256:"
            + HexFormat.of().formatHex(PackageHashes.sha256().digest(zip)))
        .loam("init");
    call("/blob//deep?archive=zip&checksum=sha256:" + "0".repeat(64));
    assertThat(failure("init")).contains("checksum is");
    registry.header("/circle", 200, "X-Terraform-Get", "./circle");
    call("/circle");
    assertThat(failure("init")).contains("after 10 steps");
    assertThat(sandbox.folder.resolve(".terraform/modules/m/deep/main.tf")).exists();
  }

  @Test
  void logsInWithNetrc() throws Exception {
    registry.serve(
        "/m.zip", LoopbackRegistry.zip(Map.of("main.tf", LoopbackRegistry.output("found"))));
    call("/m.zip")
        .write(
            "../home/.netrc",
            "machine other.test login x password y\nmachine 127.0.0.1\n login a\n password b\n")
        .loam("init");
    assertThat(registry.requests).containsExactly("/m.zip Basic YTpi");
  }

  private Sandbox call(String path) throws IOException {
    return sandbox.write(
        "main.tf",
        "module \"m\" { source = \"https://"
            + registry.host
            + path
            + "\" }\noutput \"all\" { value = module.m.word }\n");
  }

  private String applied() {
    return sandbox.loam("apply", "-auto-approve").folded();
  }
}
