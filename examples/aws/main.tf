# Builds a network and a bucket on moto, an emulator of AWS. It needs no account: the credentials are fake,
# and every call goes to this machine. conda-forge's "moto" package, with "flask" and "flask-cors", has the server.
#
#   moto_server -H 127.0.0.1 -p 5000 &
#   loam init
#   loam apply
#   loam destroy

terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 6.0" }
  }
}

variable "emulator_port" {
  type    = number
  default = 5000
}

locals {
  emulator = "http://127.0.0.1:${var.emulator_port}"
}

provider "aws" {
  region     = "eu-west-1"
  access_key = "fake"
  secret_key = "fake"

  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_region_validation      = true
  skip_requesting_account_id  = true
  s3_use_path_style           = true

  # A service that is missing here would be looked for at AWS itself.
  endpoints {
    ec2       = local.emulator
    iam       = local.emulator
    s3        = local.emulator
    s3control = local.emulator
    sts       = local.emulator
  }
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "example" }
}

resource "aws_subnet" "zone" {
  for_each = { a = 0, b = 1 }

  vpc_id            = aws_vpc.main.id
  availability_zone = "eu-west-1${each.key}"
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, each.value)
}

resource "aws_s3_bucket" "inventory" {
  bucket = "loam-example-inventory"
}

resource "aws_s3_object" "subnets" {
  bucket       = aws_s3_bucket.inventory.id
  key          = "subnets.json"
  content_type = "application/json"
  content      = jsonencode({ for zone, subnet in aws_subnet.zone : zone => subnet.id })
}

output "subnets" {
  value = { for zone, subnet in aws_subnet.zone : zone => subnet.cidr_block }
}
