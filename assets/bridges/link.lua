-- HOST must be an address in numbers: looking up a name could hold up the game.
local HOST = "127.0.0.1"
local PORT = 3338
local SECRET = ""

-- A connection to Stackcast over LuaSocket. It never waits, and it comes back by itself.
local function newLink(socket)
  -- From the start of one attempt to the next. Windows does not report a refusal as writable, so an attempt also ends then.
  local RETRY_SECONDS = 1
  -- Lines that Stackcast has not taken yet. Newer ones are dropped.
  local MAX_BACKLOG = 1800

  local tcp, isConnected, since = nil, false, -math.huge
  local backlog, first, last, sentBytes = {}, 1, 0, 0

  local function disconnect()
    if tcp then tcp:close() end
    if isConnected then since = socket.gettime() end
    tcp, isConnected = nil, false
    backlog, first, last, sentBytes = {}, 1, 0, 0
  end

  local function pump()
    local waited = math.abs(socket.gettime() - since)
    if not tcp then
      if waited < RETRY_SECONDS then return end
      since, waited = socket.gettime(), 0
      tcp = HOST:find(":") and socket.tcp6() or socket.tcp()
      if not tcp then return end
      tcp:settimeout(0)
      tcp:connect(HOST, PORT)
    end
    if not isConnected then
      local _, writable = socket.select(nil, { tcp }, 0)
      if writable[1] and tcp:getpeername() then
        isConnected = true
        tcp:setoption("tcp-nodelay", true)
      elseif writable[1] or waited >= RETRY_SECONDS then
        return disconnect()
      end
    end
    while isConnected and first <= last do
      local sent, problem, partly = tcp:send(backlog[first], sentBytes + 1)
      if problem == "timeout" then
        sentBytes = partly
        return
      elseif not sent then
        return disconnect()
      end
      backlog[first], first, sentBytes = nil, first + 1, 0
    end
  end

  return {
    isConnected = function() return isConnected end,
    hasRoom = function() return tcp ~= nil and last - first < MAX_BACKLOG end,
    push = function(line) backlog[last + 1], last = line, last + 1 end,
    -- Does as much of connecting and sending as can be done at once.
    pump = function() if not pcall(pump) then disconnect() end end,
  }
end
