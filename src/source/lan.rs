//! How other computers on the LAN can name this one. No packet is sent to find out.

use std::net::{IpAddr, Ipv4Addr, ToSocketAddrs};

/// Its IPv4 addresses, or failing those its name.
pub fn own_hosts() -> Vec<String> {
    let name = gethostname::gethostname().to_string_lossy().into_owned();
    // On Linux the name often stands for a loopback address only.
    let mut addresses = match std::fs::read_to_string("/proc/net/fib_trie") {
        Ok(routes) => local_routes(&routes),
        Err(_) => (name.as_str(), 0).to_socket_addrs().into_iter().flatten().map(|address| address.ip()).collect(),
    };
    addresses.retain(|address| address.is_ipv4() && !address.is_loopback());
    addresses.sort();
    addresses.dedup();
    if addresses.is_empty() { vec![name] } else { addresses.iter().map(IpAddr::to_string).collect() }
}

fn local_routes(routes: &str) -> Vec<IpAddr> {
    let own = routes.lines().zip(routes.lines().skip(1)).filter(|(_, kind)| kind.trim() == "/32 host LOCAL");
    own.filter_map(|(line, _)| line.rsplit(' ').next()?.parse::<Ipv4Addr>().ok()).map(IpAddr::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_computers_own_routes_are_addresses() {
        let routes = "  |-- 10.0.0.0\n     /24 link UNICAST\n  |-- 10.0.0.7\n     /32 host LOCAL\n";
        assert_eq!(local_routes(routes), [IpAddr::from([10, 0, 0, 7])]);
    }
}
