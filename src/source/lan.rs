//! How other computers on the LAN can name this one. No packet is sent to find out.

use std::net::{IpAddr, Ipv4Addr, UdpSocket};

/// An address that is kept for documentation, and so is reached only by the default route.
const NOWHERE: (Ipv4Addr, u16) = (Ipv4Addr::new(203, 0, 113, 1), 9);

/// Connecting a UDP socket only looks up the route.
fn default_route_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(NOWHERE).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// Its IPv4 addresses, or failing those its name. That of the default route is first, since others may be a VPN's or WSL's.
pub fn own_hosts() -> Vec<String> {
    let (interfaces, usual) = (if_addrs::get_if_addrs().unwrap_or_default(), default_route_address());
    let mut addresses: Vec<IpAddr> = interfaces.iter().map(if_addrs::Interface::ip).collect();
    addresses.retain(|address| address.is_ipv4() && !address.is_loopback());
    addresses.sort_by_key(|&address| (Some(address) != usual, address));
    addresses.dedup();
    if addresses.is_empty() {
        return vec![gethostname::gethostname().to_string_lossy().into_owned()];
    }
    addresses.iter().map(IpAddr::to_string).collect()
}
