package dev.loam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Failures that people have met with Terraform, played again with real providers. */
class FailureReplayTest {
  private static final String TOKEN = "tok-4f1c9a77e2";

  private Sandbox sandbox;
  private RestApi api;

  @BeforeEach
  void start(@TempDir Path temporary) throws IOException {
    sandbox = new Sandbox(temporary);
    api = new RestApi();
  }

  @AfterEach
  void stop() {
    api.close();
  }

  private void useApi(String resources) throws IOException {
    TestTools.need("providers");
    sandbox.environment.put("TF_VAR_token", TOKEN);
    sandbox
        .write("main.tf", resources)
        .write(
            "provider.tf",
            """
            terraform {
              required_providers {
                restapi = { source = "hashicorp/restapi" }
              }
            }
            variable "token" {
              sensitive = true
            }
            provider "restapi" {
              uri                  = "%s"
              write_returns_object = true
              headers              = { Authorization = "Bearer ${var.token}" }
            }
            """
                .formatted(api.uri()))
        .loam("init");
  }

  private void useChain() throws IOException {
    useApi(
        """
        resource "restapi_object" "network" {
          path = "/objects"
          data = jsonencode({ id = "network", size = 1 })
        }
        resource "restapi_object" "instance" {
          path = "/objects"
          data = jsonencode({ id = "instance", network = restapi_object.network.id })
        }
        resource "restapi_object" "record" {
          path = "/objects"
          data = jsonencode({ id = "record", instance = restapi_object.instance.id })
        }
        """);
  }

  private Sandbox.Result fail(String... words) {
    return sandbox.loam(List.of(words), "").expect(1);
  }

  private void refuse(String call, int times) {
    AtomicInteger left = new AtomicInteger(times);
    api.refusing =
        request ->
            (request.method() + " " + request.id()).equals(call) && left.getAndDecrement() > 0
                ? new RestApi.Refusal(500, "try later, " + TOKEN)
                : null;
  }

  @Test
  void aCreateThatGets500IsRetriedWithoutLoggingTheToken() throws IOException {
    useChain();
    refuse("POST instance", 2);
    sandbox.environment.putAll(
        Map.of("TF_LOG", "trace", "TF_LOG_PATH", sandbox.folder.resolve("log").toString()));
    String output =
        sandbox.loam(List.of("apply", "-retry=3", "-retry-wait=10ms"), "yes\n").expect(0).folded();

    assertThat(output)
        .contains("Retry 2 of 3", "Resources: 3 added")
        .doesNotContain("Retry 3", TOKEN);
    assertThat(api.calls)
        .filteredOn(call -> call.startsWith("POST"))
        .containsExactly(
            "POST network", "POST instance", "POST instance", "POST instance", "POST record");
    assertThat(api.authorizations).containsExactly("Bearer " + TOKEN);
    assertThat(sandbox.folder.resolve("log")).content().contains("restapi").doesNotContain(TOKEN);
  }

  @Test
  void aRetryOfASavedPlanStopsAtAChangeThatNobodyApproved() throws IOException {
    useChain();
    sandbox.loam("plan", "-out=saved");
    api.refusing =
        request -> {
          if (!request.id().equals("instance")) {
            return null;
          }
          api.objects.put("network", "{\"id\":\"network\",\"size\":2}");
          return new RestApi.Refusal(500, "the network has changed");
        };

    assertThat(fail("apply", "-retry=3", "-retry-wait=0", "saved").folded())
        .contains("beyond what was approved: restapi_object.network would be updated");
    assertThat(api.calls).containsOnlyOnce("POST network", "POST instance");
  }

  @Test
  void instancesThatFailAlikeShowTheArgumentThatTheMessageMeans() throws IOException {
    useApi(
        """
        resource "restapi_object" "vm" {
          for_each = toset(["one", "two"])
          path     = "/objects"
          data = jsonencode({
            id   = each.key
            cpus = 2
            customize = {
              host_name = "dev_vm"
            }
          })
        }
        """);
    api.refusing =
        _ -> new RestApi.Refusal(400, "a parameter was not correct: spec.identity.hostName");

    assertThat(fail("apply", "-auto-approve").folded())
        .containsOnlyOnce("Error: ")
        .contains(
            "with restapi_object.vm[\"one\"], with restapi_object.vm[\"two\"],",
            "data.customize.host_name = \"dev_vm\" at main.tf:8: host_name = \"dev_vm\"",
            "data.id differs: \"one\" in restapi_object.vm[\"one\"] \"two\" in"
                + " restapi_object.vm[\"two\"] at main.tf:5")
        .doesNotContain("data.cpus", "Retry", TOKEN);
  }

  @Test
  void aFailedRefreshNamesTheVariableBehindTheProvider() throws IOException {
    TestTools.need("providers");
    try (DatagramSocket server = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      sandbox
          .write("terraform.tfvars", "\ndns_key = \"not*base64*at*all\"\n")
          .write(
              "main.tf",
              """
              variable "dns_key" {}
              provider "dns" {
                update {
                  server        = "127.0.0.1"
                  port          = %d
                  key_name      = "example.test."
                  key_algorithm = "hmac-sha256"
                  key_secret    = var.dns_key
                }
              }
              resource "dns_a_record_set" "www" {
                zone      = "example.test."
                name      = "www"
                addresses = ["192.0.2.1"]
              }
              """
                  .formatted(server.getLocalPort()))
          .write(
              "terraform.tfstate",
              """
              {"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "replay", "resources": [{
                "mode": "managed", "type": "dns_a_record_set", "name": "www",
                "provider": "provider[\\"registry.terraform.io/hashicorp/dns\\"]",
                "instances": [{"schema_version": 0, "attributes": {"id": "www.example.test.",
                  "zone": "example.test.", "name": "www", "addresses": ["192.0.2.1"], "ttl": 3600}}]}]}
              """)
          .loam("init");

      assertThat(fail("plan").folded())
          .contains(
              "illegal base64 data",
              "with dns_a_record_set.www",
              "Provider configuration: provider[\"registry.terraform.io/hashicorp/dns\"]"
                  + " (main.tf:2)",
              "var.dns_key, set in terraform.tfvars:2, is used at main.tf:8")
          .doesNotContain("not*base64");
    }
  }

  /** No released provider panics on demand, so the fake one does. */
  @Test
  void aPanicAfterACreateLeavesAWarningForTheNextPlan() throws IOException {
    sandbox
        .write(
            "main.tf",
            """
            terraform {
              required_providers {
                fake = { source = "example.test/loam/fake" }
              }
            }
            resource "fake_thing" "cluster" {
              name   = "cluster"
              secret = "admin-password"
              fault  = "panic_after"
            }
            """)
        .loam("init");

    assertThat(fail("apply", "-auto-approve").folded())
        .contains("panic", "may have happened (1): create fake_thing.cluster")
        .doesNotContain("admin-password");
    assertThat(sandbox.folder.resolve("cloud/cluster-1.json")).exists();
    assertThat(sandbox.loam("plan").folded()).containsPattern("Warning: .*fake_thing.cluster");
  }

  @Test
  void aDestroyThatStopsGivesAnAccount() throws IOException {
    useChain();
    sandbox.loam("apply", "-auto-approve");
    refuse("DELETE instance", 2);

    assertThat(fail("destroy", "-auto-approve").folded())
        .contains(
            "with restapi_object.instance",
            "1 destroyed",
            "Failed (1): delete restapi_object.instance",
            "Not attempted (1): delete restapi_object.network: held back by"
                + " restapi_object.instance",
            "run \"loam destroy\" again");
    assertThat(sandbox.loam("destroy", "-auto-approve", "-retry=1", "-retry-wait=0").folded())
        .contains("Retry 1 of 1", "Resources: 2 destroyed");
    assertThat(api.objects).isEmpty();
  }
}
