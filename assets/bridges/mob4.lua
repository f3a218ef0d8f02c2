-- Stackcast's bridge for Master of Blocks 4: Apotheosis.
--
-- This file belongs in the folder "state" of the game's save directory. Delete it to remove the bridge.
-- It only reads the game's state, and sends it to Stackcast as one line of JSON a frame.
-- It never waits, and an error in it never reaches the game.

-- include link.lua

local MENU_INTERVAL = 30

local found, socket = pcall(require, "socket")
if not found or type(love) ~= "table" then return end

local IN_GAME = {
  StartGame = true, InGame = true, Roll = true, Paused = true,
  DrawCard = true, Amulet = true, Activate = true, Curtain = true, EndGame = true,
}

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do list[#list + 1] = word end
  return list
end

local SCALARS = words([[
  versionnum mode rotationrule holdblock fakeholdblock held ARE level timer spin combo chain
  internalrank internalscore speedrank skillrank survivalrank speedup stime segmentThreshold sectionJaftaw semiJaftaw
  rolltimer rollLines sklCount spnCount rfxCount cmbCount chnCount
  activationstage activationtimer cardtimer lastcard cardframes]])
local LISTS = words("queue fakequeue clearedLines deck")
local RECORDS = {
  cheat = words("bigblock maxspeed difficulty"),
  currentBlock = words("block fakeblock x y rotation lockDelay maxLockDelay resetFrames"),
  cardstandby = words("infinite instant block thirteen amulet big"),
}
local BUTTONS = words("ccw cw dbl hold up down left right")

local function escape(character)
  return string.format("\\u%04x", character:byte())
end

local function scalar(value)
  local kind = type(value)
  if kind == "number" then
    if value ~= value then return "null" end
    if value == math.huge or value == -math.huge then return "-1" end
    return string.format("%.14g", value + 0)
  elseif kind == "boolean" then
    return tostring(value)
  elseif kind == "string" then
    return '"' .. value:sub(1, 160):gsub('[%c"\\]', escape) .. '"'
  end
  return "null"
end

local function list(values, first, last, encode)
  if type(values) ~= "table" then return "null" end
  local parts = {}
  for index = first or 1, last or math.min(#values, 100) do parts[#parts + 1] = (encode or scalar)(values[index]) end
  return "[" .. table.concat(parts, ",") .. "]"
end

local function record(values, keys)
  if type(values) ~= "table" then return "null" end
  local parts = {}
  for index, key in ipairs(keys) do parts[index] = '"' .. key .. '":' .. scalar(values[key]) end
  return "{" .. table.concat(parts, ",") .. "}"
end

-- Follows keys down from the globals, to nil if a table on the way is missing.
local function global(...)
  local value = _G
  for index = 1, select("#", ...) do
    local key = select(index, ...)
    if type(value) ~= "table" or key == nil then return nil end
    value = value[key]
  end
  return value
end

local function column(cells)
  return list(cells, -2, 20)
end

local seq, gameId, lastState = 0, os.time() * 1000, nil

local function message(state)
  local parts = { '{"seq":' .. scalar(seq), '"gameState":' .. scalar(tostring(state)), '"secret":' .. scalar(SECRET) }
  local function add(key, json) parts[#parts + 1] = '"' .. key .. '":' .. json end
  -- In the file menus, savefile is the cursor's row. rotationrule is nil until its menu opens, on the first system.
  if type(savefile) == "string" then
    local function exam(key) return global("save", "players", savefile, cheatvalue, rotationrule or 1, key) end
    add("savefile", scalar(savefile))
    add("qualify", scalar(exam("qualify")))
    add("precedent", scalar(exam("precedent")))
    add("lastfive", list(exam("lastfive")))
  end
  if IN_GAME[state] then
    add("gameId", scalar(gameId))
    for _, key in ipairs(SCALARS) do add(key, scalar(_G[key])) end
    for _, key in ipairs(LISTS) do add(key, list(_G[key])) end
    for key, keys in pairs(RECORDS) do add(key, record(_G[key], keys)) end
    add("grid", list(grid, 1, 10, column))
    if global("holdinp", "game") then add("holdinp", '{"game":' .. record(holdinp.game, BUTTONS) .. "}") end
    local sonic, reverse = global("save", "conf", "sonic"), global("save", "conf", "reverse")
    if sonic and reverse then
      add("save", '{"conf":{"sonic":' .. list(sonic, 1, 3) .. ',"reverse":' .. list(reverse, 1, 3) .. "}}")
    end
  end
  return table.concat(parts, ",") .. "}\n"
end

local link = newLink(socket)

local function endOfFrame()
  local state = gameState
  seq = seq + 1
  if state == "StartGame" and lastState ~= state then gameId = gameId + 1 end
  local isNews = IN_GAME[state] or state ~= lastState or seq % MENU_INTERVAL == 0
  lastState = state
  if isNews and link.hasRoom() then link.push(message(state)) end
end

local function after(task, ...)
  pcall(task)
  return ...
end

-- One call of love.update runs any number of frames, each of which is a call of a state's update.
-- The states are all there only once the game has loaded.
local function wrapStates()
  for _, state in pairs(states) do
    if type(state) == "table" and type(state.update) == "function" then
      local update = state.update
      state.update = function(...) return after(endOfFrame, update(...)) end
    end
  end
end

local update, isWrapped = love.update, false
love.update = function(...)
  if not isWrapped then
    isWrapped = true
    pcall(wrapStates)
    pcall(link.pump)
  end
  if update then return after(link.pump, update(...)) end
end
