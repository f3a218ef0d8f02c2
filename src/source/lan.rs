//! How other computers on the LAN can name this one. No packet is sent to find out.

use std::net::IpAddr;

/// Its IPv4 addresses, or failing those its name.
pub fn own_hosts() -> Vec<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut addresses: Vec<IpAddr> = interfaces.iter().map(if_addrs::Interface::ip).collect();
    addresses.retain(|address| address.is_ipv4() && !address.is_loopback());
    addresses.sort();
    addresses.dedup();
    if addresses.is_empty() {
        return vec![gethostname::gethostname().to_string_lossy().into_owned()];
    }
    addresses.iter().map(IpAddr::to_string).collect()
}
