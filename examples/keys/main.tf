# Makes a certificate authority, and a server's key and certificate, in out/, with the tls and local providers.
# The state holds the private keys, so keep it as you would keep them.
#
#   loam init
#   loam apply
#   openssl verify -CAfile out/authority.pem out/server.pem
#   loam destroy

terraform {
  required_providers {
    local = { source = "hashicorp/local", version = "~> 2.5" }
    tls   = { source = "hashicorp/tls", version = "~> 4.0" }
  }
}

variable "host" {
  type    = string
  default = "localhost"
}

resource "tls_private_key" "key" {
  for_each = toset(["authority", "server"])

  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "authority" {
  private_key_pem       = tls_private_key.key["authority"].private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 24 * 365
  allowed_uses          = ["cert_signing"]

  subject {
    common_name = "Example authority"
  }
}

resource "tls_cert_request" "server" {
  private_key_pem = tls_private_key.key["server"].private_key_pem
  dns_names       = [var.host]

  subject {
    common_name = var.host
  }
}

resource "tls_locally_signed_cert" "server" {
  cert_request_pem      = tls_cert_request.server.cert_request_pem
  ca_private_key_pem    = tls_private_key.key["authority"].private_key_pem
  ca_cert_pem           = tls_self_signed_cert.authority.cert_pem
  validity_period_hours = 24 * 30
  allowed_uses          = ["digital_signature", "server_auth"]
}

resource "local_file" "certificate" {
  for_each = {
    authority = tls_self_signed_cert.authority.cert_pem
    server    = tls_locally_signed_cert.server.cert_pem
  }

  filename        = "${path.module}/out/${each.key}.pem"
  file_permission = "0644"
  content         = each.value
}

resource "local_sensitive_file" "server_key" {
  filename        = "${path.module}/out/server.key"
  file_permission = "0600"
  content         = tls_private_key.key["server"].private_key_pem
}

output "valid_until" {
  value = tls_locally_signed_cert.server.validity_end_time
}
