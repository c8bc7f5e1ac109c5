variable "public_key" {
  type = string
}

variable "authorized_keys" {
  type = string
}

resource "random_pet" "name" {}

resource "local_file" "authorized_keys" {
  filename        = var.authorized_keys
  content         = var.public_key
  file_permission = "0644"
}

output "address" {
  value = "127.0.0.1"
}

output "name" {
  value = random_pet.name.id
}
