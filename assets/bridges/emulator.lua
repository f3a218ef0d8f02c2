-- Stackcast's bridge for FCEUX, Mesen 2 and BizHawk.
--
-- Load it in the emulator's Lua window, before or after Stackcast starts. It recognises NES Tetris, TetrisGYM and
-- Flipull, and sends parts of their RAM to Stackcast as one line of JSON a frame. It writes nothing to the game.
-- It must parse as Lua 5.1, which FCEUX has.

-- include link.lua

-- Outside a game, one frame in this many is sent.
local MENU_INTERVAL = 30
-- If this is true, nothing is sent. Flipull's RNG is written to MOVIE.trace.csv instead, while a movie plays.
local IS_TRACING = false

---------------------------------------------------------------------------------------------------------------------
-- The emulators. `read` gives the CPU's memory as a string, and `standard` "ntsc", "pal" or nil for no news.
-- `movie` gives the path of the movie that is loaded, how many of its rows are played, and how many it has.

local function bytewise(readByte)
  return function(address, length)
    local bytes = {}
    for index = 1, length do bytes[index] = string.char(readByte(address + index - 1)) end
    return table.concat(bytes)
  end
end

-- A Dendy runs at PAL's frame rate.
local STANDARDS = { ntsc = "ntsc", pal = "pal", dendy = "pal" }

local function loop(endOfFrame)
  while true do
    emu.frameadvance()
    endOfFrame()
  end
end

local function fceux()
  local cycles = 0
  return {
    name = "fceux",
    read = memory.readbyterange,
    -- FCEUX does not tell its region, but a frame has 29,781 cycles on NTSC, 33,248 on PAL and 35,464 on a Dendy.
    standard = function()
      local before = cycles
      cycles = debugger.getcyclescount()
      if cycles - before > 29000 and cycles - before < 36000 then return cycles - before > 31500 and "pal" or "ntsc" end
    end,
    say = function(text)
      print("Stackcast: " .. text)
      emu.message("Stackcast: " .. text)
    end,
    run = loop,
    movie = function()
      if movie.active() then return movie.name(), movie.framecount(), movie.length() end
    end,
    socketHelp = "install LuaSocket for Lua 5.1 (the package lua-socket), and load this script again",
  }
end

local function mesen()
  local bus = emu.memType.nesDebug
  return {
    name = "mesen",
    read = bytewise(function(address) return emu.read(address, bus) end),
    -- The state is a large table, so it is not fetched in every frame.
    standard = function(frame)
      if frame % 60 == 1 then return STANDARDS[tostring(emu.getState().region):lower()] end
    end,
    say = function(text)
      emu.log(text)
      emu.displayMessage("Stackcast", text)
    end,
    run = function(endOfFrame) emu.addEventCallback(endOfFrame, emu.eventType.endFrame) end,
    socketHelp = "allow I/O and OS functions and network access in the script settings, and run this script again",
  }
end

local function bizhawk()
  return {
    name = "bizhawk",
    read = bytewise(function(address)
      return address < 0x800 and mainmemory.read_u8(address) or memory.read_u8(address, "System Bus")
    end),
    standard = function() return STANDARDS[emu.getdisplaytype():lower()] end,
    say = function(text)
      print("Stackcast: " .. text)
      gui.addmessage("Stackcast: " .. text)
    end,
    run = loop,
    movie = function()
      if movie.isloaded() then return movie.filename(), emu.framecount(), movie.length() end
    end,
    socketHelp = "install LuaSocket, or start BizHawk with --socket_ip=" .. HOST .. " --socket_port=" .. PORT,
  }
end

local host = (client and bizhawk or memory and fceux or mesen)()

local function peek(address)
  return host.read(address, 1):byte()
end

---------------------------------------------------------------------------------------------------------------------
-- The connection.

-- BizHawk's own client, for want of LuaSocket. Its connecting waits, so that is never tried during play.
local function newBizHawkLink()
  local RETRY_SECONDS = 5
  local isConnected, since = true, -math.huge
  return {
    isConnected = function() return isConnected end,
    hasRoom = function() return isConnected end,
    push = function(line)
      local isSent, count = pcall(comm.socketServerSend, line)
      isConnected = isSent and (tonumber(count) or 0) > 0
    end,
    pump = function(isPlaying)
      if isConnected or isPlaying or math.abs(os.time() - since) < RETRY_SECONDS then return end
      isConnected = pcall(comm.socketServerSetPort, PORT)
      since = os.time()
    end,
  }
end

local function openLink()
  for _, name in ipairs({ "socket.core", "socket" }) do
    local isFound, socket = pcall(require, name)
    if isFound and type(socket) == "table" then return newLink(socket), socket.gettime() end
  end
  local hasClient, address = pcall(function() return comm.socketServerGetInfo() end)
  if hasClient and address and address ~= "" then return newBizHawkLink(), os.time() end
end

local link, startedAt = nil, 0
if not IS_TRACING then
  link, startedAt = openLink()
  if not link then return host.say("no network: " .. host.socketHelp) end
end

---------------------------------------------------------------------------------------------------------------------
-- The games. Each has the { address, length } of the RAM that is sent.

local TETRIS = { id = "tetris", name = "NES Tetris", ram = { { 0, 256 }, { 0x3F0, 216 } }, delayAt = 0x6E }
local GYM = {
  id = "gym", name = "TetrisGYM", ram = { { 0, 256 }, { 0x3F0, 216 }, { 0x600, 1 }, { 0x770, 1 } }, delayAt = 0x4E,
}
local FLIPULL = {
  id = "flipull", name = "Flipull", ram = { { 0, 256 }, { 0x122, 2 }, { 0x300, 32 }, { 0x370, 1 }, { 0x400, 88 } },
}

-- Flipull's main loop, from its ADC of rand0 to its STA of rand1. The INC of its counter follows.
local STIR = "\109\034\001\141\034\001\109\035\001\233\017\141\035\001"
local SCAN_BYTES = 512

-- What is known of the cartridge that is in.
local cartridge = {}

-- Looks through a little more of the program in each frame, so that none is held up.
local function findStir()
  local from = cartridge.scanned or 0x8000
  if from >= 0x10000 then return false end
  cartridge.scanned = from + SCAN_BYTES
  local code = host.read(from, math.min(SCAN_BYTES + #STIR + 3, 0x10000 - from))
  local _, last = code:find(STIR, 1, true)
  if not last then return false end
  local opcode, low, high = code:byte(last + 1, last + 3)
  if not high then return false end
  cartridge.counterAt = opcode == 0xE6 and low or opcode == 0xEE and (low + 256 * high) % 0x800 or nil
  return true
end

-- For a revision with other code: a pile of as many blocks as the game counts, and a player who holds one.
local function hasPile()
  local held, y = peek(0x30F), peek(0x302)
  if held < 1 or held > 5 or y < 0x20 or y > 0xD0 then return false end
  local pile = host.read(0x400, 48)
  local _, blocks = pile:gsub("[\1-\5]", "")
  return blocks >= 16 and blocks == peek(0x313) and not pile:find("[\6-\255]")
end

local function recognise()
  local vectors = host.read(0xFFFA, 6)
  if vectors ~= cartridge.vectors then cartridge = { vectors = vectors } end
  if host.read(0x75B, 5) == "T-GYM" then return GYM end
  if host.read(0x750, 5) == "\018\052\086\120\154" then return TETRIS end
  if not cartridge.hasStir then cartridge.hasStir = findStir() end
  cartridge.isFlipull = cartridge.isFlipull or cartridge.hasStir or hasPile()
  return cartridge.isFlipull and FLIPULL or nil
end

-- Ids differ from those of the script's last run, whose game Stackcast may still hold open.
local gameId, wasPlaying = math.floor(startedAt * 7) % 30000, nil

local function isPlayingTetris(game)
  local isPlaying = peek(0xC0) == 4 and peek(0xA7) >= 2
  if isPlaying and not wasPlaying then gameId = gameId + 1 end
  if isPlaying and wasPlaying == false then
    -- The first piece's delay counts up from -96 in the NTSC game, and from -76 in the PAL one.
    local delay = 256 - peek(game.delayAt)
    cartridge.region = delay <= 96 and delay > 92 and "ntsc" or delay <= 76 and delay > 72 and "pal" or nil
  end
  return isPlaying
end

---------------------------------------------------------------------------------------------------------------------
-- The messages.

local HEX = {}
for byte = 0, 255 do HEX[string.char(byte)] = string.format("%02x", byte) end

local HEAD = string.format('{"bridge":1,"emulator":"%s","secret":"%s"', host.name,
  (SECRET:gsub('[%c"\\]', function(character) return string.format("\\u%04x", character:byte()) end)))

local frame, standard = 0, "ntsc"

local function range(address, length)
  return string.format('[%d,"%s"]', address, (host.read(address, length):gsub(".", HEX)))
end

local function message(game, isPlaying)
  local parts = { HEAD, string.format('"frame":%d,"standard":"%s"', frame, standard) }
  if game then parts[#parts + 1] = string.format('"game":"%s"', game.id) end
  if isPlaying then
    local ranges = {}
    for index, span in ipairs(game.ram) do ranges[index] = range(span[1], span[2]) end
    if game ~= FLIPULL then
      parts[#parts + 1] = string.format('"game_id":%d,"region":"%s"', gameId, cartridge.region or standard)
    elseif cartridge.counterAt then
      parts[#parts + 1] = string.format('"counter":%d', cartridge.counterAt)
      ranges[#ranges + 1] = range(cartridge.counterAt, 1)
    end
    parts[#parts + 1] = '"ram":[' .. table.concat(ranges, ",") .. "]"
  end
  return table.concat(parts, ",") .. "}\n"
end

local said

local function sayOnce(text)
  if text ~= said then host.say(text) end
  said = text
end

local wasSent = false

local function follow()
  frame = frame + 1
  local isTold, told = pcall(host.standard, frame)
  standard = isTold and told or standard
  local game = recognise()
  local isInTetris = game ~= nil and game ~= FLIPULL and isPlayingTetris(game)
  wasPlaying = isInTetris
  -- Flipull's RNG runs on every screen.
  local isPlaying = isInTetris or game == FLIPULL
  if (isPlaying or wasSent or frame % MENU_INTERVAL == 1) and link.hasRoom() then link.push(message(game, isPlaying)) end
  wasSent = isPlaying
  link.pump(isInTetris or game == FLIPULL and hasPile())
  if not link.isConnected() then
    sayOnce("waiting for " .. HOST .. ":" .. PORT)
  else
    sayOnce(game and "following " .. game.name or "connected, no known game")
  end
end

local traceFile, tracedPath

local function trace()
  if not host.movie then return sayOnce("a trace needs FCEUX or BizHawk") end
  local path, played, length = host.movie()
  if not path then return sayOnce("play the movie from its start, to trace it") end
  if played < 1 or played > length then return end
  if path ~= tracedPath then
    if traceFile then traceFile:close() end
    traceFile, tracedPath = assert(io.open(path .. ".trace.csv", "w")), path
    traceFile:write("row,rand0,rand1,counter\n")
    cartridge = {}
    while not findStir() and cartridge.scanned < 0x10000 do end
  end
  traceFile:write(string.format("%d,%d,%d,%d\n", played - 1, peek(0x122), peek(0x123), peek(cartridge.counterAt or 0x124)))
  traceFile:flush()
  sayOnce((played < length and "writing " or "finished ") .. path .. ".trace.csv")
end

host.run(function()
  local isDone, problem = pcall(IS_TRACING and trace or follow)
  if not isDone then pcall(sayOnce, "error: " .. tostring(problem)) end
end)
