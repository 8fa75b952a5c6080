package dev.loam.cli.services;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

// The provider sleeps for most of this test.
@Execution(ExecutionMode.CONCURRENT)
class OpenStackTest {
  @Test
  void aServerIsCreatedAfterWhatItNeedsAndDestroyedBeforeIt(@TempDir Path temporary)
      throws Exception {
    TestTools.need("providers");
    try (FakeOpenStack cloud = new FakeOpenStack()) {
      Sandbox sandbox =
          new Sandbox(temporary)
              .write(
                  "main.tf",
                  """
                  provider "openstack" {
                    auth_url    = "%s/v3"
                    user_name   = "fake"
                    password    = "fake"
                    tenant_id   = "fake"
                    domain_name = "fake"
                    region      = "one"
                  }
                  resource "openstack_networking_network_v2" "main" { name = "main" }
                  resource "openstack_networking_subnet_v2" "main" {
                    network_id = openstack_networking_network_v2.main.id
                    cidr       = "10.0.0.0/24"
                  }
                  resource "openstack_networking_router_v2" "main" { name = "main" }
                  resource "openstack_compute_keypair_v2" "main" {
                    name       = "keypair-1"
                    public_key = "ssh-ed25519 AAAA"
                  }
                  resource "openstack_compute_instance_v2" "main" {
                    name       = "main"
                    image_id   = "image"
                    flavor_id  = "flavor"
                    key_pair   = openstack_compute_keypair_v2.main.name
                    depends_on = [openstack_networking_router_v2.main]
                    network { uuid = openstack_networking_subnet_v2.main.network_id }
                  }
                  """
                      .formatted(cloud.url()));
      sandbox.loam("init");
      assertThat(sandbox.loam("apply", "-auto-approve").folded())
          .contains("5 added", "Still creating... [00m10s elapsed]");
      assertThat(cloud.objects).hasSize(5);
      assertThat(sandbox.loam("destroy", "-auto-approve").folded()).contains("5 destroyed");
      assertThat(cloud.objects).isEmpty();
      assertThat(cloud.changes)
          .containsSubsequence(
              "create network",
              "create subnet",
              "create server",
              "delete server",
              "delete subnet",
              "delete network")
          .containsSubsequence("create router", "create server", "delete server", "delete router")
          .containsSubsequence(
              "create keypair", "create server", "delete server", "delete keypair");
    }
  }
}
