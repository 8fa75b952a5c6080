package dev.loam.cli.services;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoogleTest {
  private static final String CONFIGURATION =
      """
      provider "google" {
        project                       = "fake-project"
        region                        = "europe-west1"
        access_token                  = "fake"
        container_custom_endpoint     = "http://ADDRESS/v1/"
        service_usage_custom_endpoint = "http://ADDRESS/v1/"
      }
      resource "google_project_service" "container" { service = "container.googleapis.com" }
      resource "google_container_cluster" "main" {
        name               = "main"
        project            = google_project_service.container.project
        location           = "europe-west1"
        initial_node_count = 1
        description        = google_project_service.container.id
        node_config {
          machine_type = "e2-small"
          oauth_scopes = ["cloud-platform", "logging-write"]
          labels       = { team = "core" }
          shielded_instance_config { enable_secure_boot = true }
        }
        master_authorized_networks_config {
          dynamic "cidr_blocks" {
            for_each = { office = "192.0.2.0/24", lab = "198.51.100.0/24" }
            content {
              display_name = cidr_blocks.key
              cidr_block   = cidr_blocks.value
            }
          }
        }
        timeouts { create = "45m" }
      }
      """;

  @Test
  void aClusterIsPlannedAsTerraformPlansIt(@TempDir Path temporary) throws Exception {
    TestTools.need("providers");
    TestTools.need("terraform");
    // With no routes it refuses everything. As the proxy too, it receives whatever the provider
    // asks of any host.
    HttpServer standIn =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    standIn.start();
    try {
      String address = "127.0.0.1:" + standIn.getAddress().getPort();
      Sandbox sandbox =
          new Sandbox(temporary).write("main.tf", CONFIGURATION.replace("ADDRESS", address));
      sandbox.environment.putAll(
          Map.of(
              "HTTPS_PROXY",
              "http://" + address,
              "HTTP_PROXY",
              "http://" + address,
              "GCE_METADATA_HOST",
              address));
      sandbox.loam("init");
      assertThat(sandbox.loam("plan", "-out=ours").folded()).contains("Plan: 2 to add");
      Value ours = parse(sandbox.loam("show", "-json", "ours"));
      Value theirs =
          parse(
              sandbox
                  .shell("terraform plan -out=theirs >&2 && terraform show -json theirs", "")
                  .expect(0));
      for (String part : List.of("resource_changes", "planned_values", "configuration")) {
        assertThat(ours.attribute(part)).as(part).isEqualTo(theirs.attribute(part));
      }
    } finally {
      standIn.stop(0);
    }
  }

  private static Value parse(Sandbox.Result result) {
    return ValueJson.decodeImplied(result.out().getBytes(UTF_8));
  }
}
